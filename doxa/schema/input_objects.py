"""Builds input objects from their values. Strawberry's own way looks every field's name and type up each time."""

from collections.abc import Mapping
from typing import Any

import graphql
from strawberry.types.arguments import InputContext
from strawberry.types.base import StrawberryMaybe

_DEFINITION = "strawberry-definition"


def prepare(input_type: graphql.GraphQLInputObjectType) -> None:
    definition = input_type.extensions[_DEFINITION]
    # Strawberry keeps @oneOf to itself, and its own check fails on variables in fragments. graphql-core's does not.
    input_type.is_one_of = definition.is_one_of
    if any(isinstance(field.type, StrawberryMaybe) for field in definition.fields):
        return
    own = {name: field.extensions[_DEFINITION] for name, field in input_type.fields.items()}
    names = {name: field.python_name for name, field in own.items()}
    nested = {
        name: own[name].type
        for name, field in input_type.fields.items()
        if not graphql.is_leaf_type(graphql.get_nullable_type(field.type))
    }

    def build(made: type, value: Mapping[str, Any], context: InputContext) -> object:
        given = {
            names[name]: context.convert(each, nested[name], name) if name in nested and each is not None else each
            for name, each in value.items()
        }
        return made(**given)

    definition.from_input = build
