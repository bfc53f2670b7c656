"""What a request will ask of the server, as far as its text and variables tell."""

import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

import graphql
from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, FragmentSpreadNode, InlineFragmentNode
from graphql.language import OperationDefinitionNode, OperationType, SelectionSetNode

_SEARCHES = frozenset(
    "traverse shortestPaths pairs communities centrality similarEntities residue cypher verify checkOntology".split()
)
_JOBS = frozenset(("consolidate", "extract"))


class Work(IntEnum):
    """A request counts as the highest kind that any of its fields is."""

    READ = 1
    SEARCH = 2
    """A read that can take its whole time limit. One with `knownAt` is among them, since it can wait for a writer."""
    WRITE = 3
    JOB = 4
    """Long work that holds the space's lock for only a part of its time."""


class Demand(NamedTuple):
    kind: OperationType = OperationType.QUERY
    work: Work = Work.READ
    spaces: frozenset[str] = frozenset()


def demand_in(
    schema: graphql.GraphQLSchema,
    document: DocumentNode,
    operation: OperationDefinitionNode,
    variables: Mapping[str, Any],
) -> Demand:
    """For a document that is valid."""
    fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}
    defaults = {
        each.variable.name.value: graphql.value_from_ast_untyped(each.default_value)
        for each in operation.variable_definitions or ()
        if each.default_value
    }
    values = defaults | dict(variables)

    def fields(selections: SelectionSetNode | None) -> Iterator[FieldNode]:
        for node in selections.selections if selections else ():
            if isinstance(node, FieldNode):
                yield node
            elif isinstance(node, InlineFragmentNode):
                yield from fields(node.selection_set)
            elif isinstance(node, FragmentSpreadNode):
                yield from fields(fragments[node.name.value].selection_set)

    def argument(field: FieldNode, name: str) -> object:
        node = next((each.value for each in field.arguments or () if each.name.value == name), None)
        value = node and graphql.value_from_ast_untyped(node, values)
        return None if value is graphql.Undefined else value

    root, writes = schema.get_root_type(operation.operation), operation.operation is OperationType.MUTATION
    spaces, names, waits = set[str](), set[str](), False
    for field in fields(operation.selection_set):
        names.add(name := field.name.value)
        if name == "space":
            names.update(inner.name.value for inner in fields(field.selection_set))
            waits |= argument(field, "knownAt") is not None
        if name == "space" or (root and name in root.fields and "space" in root.fields[name].args):
            space = argument(field, "name" if name == "space" else "space")
            spaces.add(unicodedata.normalize("NFC", space) if isinstance(space, str) else "default")
    if writes:
        work = Work.JOB if names & _JOBS else Work.WRITE
    else:
        work = Work.SEARCH if waits or names & _SEARCHES else Work.READ
    return Demand(operation.operation, work, frozenset(spaces))
