"""Behaviours from the data."""

from hypothesis import given
from hypothesis import strategies as st

from doxa.core.discovery import Sample, patterns
from doxa.core.time import FOREVER, Period

PEOPLE = [f"P{n}" for n in range(50)]


def found(**facts):
    def sample(name, n, subject, target, start=0, end=FOREVER):
        return Sample(f"{name}{n}", subject, target, True, None, Period(start, end))

    samples = {name: [sample(name, n, *row) for n, row in enumerate(rows)] for name, rows in facts.items()}
    return {(each.behaviour.name, each.property, each.other): each for each in patterns(samples)}


def test_values_that_take_over_from_each_other_are_functional_and_prizes_are_not():
    jobs = [(each, firm, start, start + 5) for each in PEOPLE for firm, start in (("a", 0), ("b", 6))]
    prizes = [(each, prize, start, start + 1) for each in PEOPLE for prize, start in (("a", 0), ("b", 6))]
    hobbies = [(each, hobby, start) for each in PEOPLE for hobby, start in (("a", 0), ("b", 6))]
    (pattern,) = found(job=[*jobs, ("P0", "c", 7, 9)], prize=prizes, hobby=hobbies).values()
    assert pattern[1:] == ("job", None, 49, 1, ["job1", "job100"]) and 0.89 < pattern.confidence() < 0.9


def test_symmetry_inverses_and_transitivity():
    ring = [(one, PEOPLE[(n + step) % 50]) for n, one in enumerate(PEOPLE) for step in (1, 3)]
    older = [(one, other) for n, one in enumerate(PEOPLE[:9]) for other in PEOPLE[:n]]
    assert set(found(knows=ring + [each[::-1] for each in ring])) == {("SYMMETRIC", "knows", None)}
    assert set(found(leads=ring, led=[each[::-1] for each in ring])) == {("INVERSE", "led", "leads")}
    assert set(found(older=older)) == {("TRANSITIVE", "older", None)}


@given(st.lists(st.tuples(st.sampled_from(PEOPLE), st.sampled_from(PEOPLE)), max_size=9))
def test_a_handful_of_claims_suggests_nothing(rows):
    assert found(p=rows) == {}
