"""Bounds on the size and shape of a GraphQL request, each checked before the costlier step that it guards."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import graphql
from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, FragmentSpreadNode, InlineFragmentNode
from graphql.language import ExecutableDefinitionNode, SelectionSetNode

from doxa.core import limits
from doxa.core.errors import limit_exceeded

_IGNORED = r"(?>[\s,\ufeff]++|#[^\n\r]*+)*+"
_TOKEN = r'''(?>"""(?>[^"\\]++|\\"""|(?!""").)*+"""|"(?>[^"\\\n]++|\\.)*+"|[\w.+-]++|[^"])'''
_TOO_MANY_TOKENS = re.compile(f"(?>{_IGNORED}{_TOKEN}){{{limits.QUERY_TOKENS + 1}}}+", re.DOTALL)


class _Size(NamedTuple):
    depth: int = 0
    fields: int = 0
    aliases: int = 0


def check_length(query: str) -> None:
    """The parser would take a second to get as far as the limit. This counts no more tokens than it does."""
    if len(query) > limits.QUERY_TOKENS and _TOO_MANY_TOKENS.match(query):
        raise limit_exceeded(f"The query is over the limit of {limits.QUERY_TOKENS:,} tokens. Send data in variables.")


def check_variables(
    schema: graphql.GraphQLSchema, operation: graphql.OperationDefinitionNode, variables: Mapping[str, Any]
) -> None:
    """Coercing a large batch takes far longer than reading it, so one that is too large is refused before that."""
    for definition in operation.variable_definitions or ():
        name, type = definition.variable.name.value, graphql.type_from_ast(schema, definition.type)
        if isinstance(value := variables.get(name), list | dict):
            items = _listed_objects(graphql.get_named_type(type), value)
            limits.at_most(f"Items in ${name}", items, limits.BATCH_SIZE, "Send them in several calls.")


def _listed_objects(type: graphql.GraphQLNamedType | None, value: object) -> int:
    """The input objects in its lists, such as observations and their claims, or the length of a list over the limit."""
    if isinstance(value, list) and len(value) > limits.BATCH_SIZE:
        return len(value)
    if not isinstance(type, graphql.GraphQLInputObjectType):
        return 0
    objects = value if isinstance(value, list) else [value]
    count = len(value) if isinstance(value, list) else 0
    nested = [
        name for name, field in type.fields.items() if not graphql.is_leaf_type(graphql.get_nullable_type(field.type))
    ]
    for name in nested:
        inner = graphql.get_named_type(type.fields[name].type)
        for each in objects:
            if isinstance(each, dict) and each.get(name):
                count += _listed_objects(inner, each[name])
                if count > limits.BATCH_SIZE:
                    return count
    return count


def check_bounds(document: DocumentNode) -> None:
    """A fragment counts once for each use."""
    fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}
    measured: dict[str, _Size] = {}

    def measure(selections: SelectionSetNode | None) -> _Size:
        depth = fields = aliases = 0
        for node in selections.selections if selections else ():
            size = _Size()
            if isinstance(node, FieldNode):
                inner = measure(node.selection_set)
                size = _Size(inner.depth + 1, inner.fields + 1, inner.aliases + bool(node.alias))
            elif isinstance(node, InlineFragmentNode):
                size = measure(node.selection_set)
            elif isinstance(node, FragmentSpreadNode):
                size = measure_fragment(node.name.value)
            depth, fields, aliases = max(depth, size.depth), fields + max(size.fields, 1), aliases + size.aliases
        return _Size(depth, fields, aliases)

    def measure_fragment(name: str) -> _Size:
        if name not in measured:
            measured[name] = _Size()  # validation reports a cycle or an unknown name
            measured[name] = measure(fragments[name].selection_set if name in fragments else None)
        return measured[name]

    for definition in document.definitions:
        if isinstance(definition, ExecutableDefinitionNode):
            size = measure(definition.selection_set)
            limits.at_most("Depth of the query", size.depth, limits.QUERY_DEPTH, "Nest less.")
            limits.at_most("Aliases in the query", size.aliases, limits.QUERY_ALIASES, "Split it up.")
            limits.at_most("Fields in the query", size.fields, limits.QUERY_FIELDS, "Split it up.")
