"""Bounds on the shape of a GraphQL document, checked before the costlier validation."""

from typing import NamedTuple

from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, FragmentSpreadNode, InlineFragmentNode
from graphql.language import ExecutableDefinitionNode, SelectionSetNode

from doxa.core import limits


class _Size(NamedTuple):
    depth: int = 0
    fields: int = 0
    aliases: int = 0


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
