"""A predicate whose behaviour changed after store format 4."""

import pytest

from doxa.ontology.compiler import compile_ontology


@pytest.mark.parametrize(
    "predicate", ["prefers", "usesDatabase", "deployedOn", "hasDoctor", "followsDiet", "assignedTo"]
)
def test_a_second_value_does_not_end_the_first(predicate):
    assert not compile_ontology([])[predicate].functional
