"""traverse and shortestPaths."""

from collections import Counter
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doxa.core import limits
from doxa.queries.traversal import reachable
from tests.support.memory import ANYTIME, Memory, Word, refused, said, triple

IN, BOTH = Word("IN"), Word("BOTH")


def paths(memory, start, *steps, field="traverse", **arguments):
    arguments |= {"from": start} | ({"steps": steps} if field == "traverse" else {})
    found = memory.read(field, "paths { entities { name } } truncated", **arguments)
    return [" ".join(each["name"] for each in path["entities"]) for path in found["paths"]] + ["..."] * found[
        "truncated"
    ]


def test_which_api_do_we_use_that_is_built_where_a_colleague_used_to_work(memory):
    memory.record(
        said("Ben", "colleagueOf", "Ada", 2022),
        said("Ben", "worksAt", "Stripy", 2015),
        said("Ben", "worksAt", "Acme", 2021),
        said("PayAPI", "builtBy", "Stripy", 2016),
        said("UnusedAPI", "builtBy", "Stripy", 2016),
        said("OwnAPI", "builtBy", "Acme", 2016),
        *(said("Lantern", "uses", api, 2023) for api in ("PayAPI", "OwnAPI")),
    )
    steps = [
        {"predicates": ["colleagueOf"]},
        {
            "predicates": ["worksAt"],
            "when": {"allen": {"relations": [Word("BEFORE"), Word("MEETS")], "period": {"from": "2024"}}},
        },
        {"predicates": ["builtBy"], "direction": IN},
        {"predicates": ["uses"], "direction": IN},
    ]
    select = "paths { end { name } claims { subject { name } predicate object { name } } }"
    (path,) = memory.read("traverse", select, **{"from": "Ada"}, steps=steps)["paths"]
    assert path["end"] == {"name": "Lantern"}
    assert list(map(triple, path["claims"])) == [
        ("Ada", "colleagueOf", "Ben"),
        ("Ben", "worksAt", "Stripy"),
        ("PayAPI", "builtBy", "Stripy"),
        ("Lantern", "uses", "PayAPI"),
    ]


def test_time_and_status_hold_in_every_hop(memory):
    memory.record(said("A", "to", "B", 2020, 2020), said("B", "to", "C", 2024), said("A", "to", value="a value"))
    memory.mutate("retract", claim=memory.add("B", "to", "D", 2020))
    assert paths(memory, "A", {}, {}, when={"at": "2020"}) == []
    assert paths(memory, "A", {}, {}, when={"at": "2020"}, snapshot={"revision": 2}) == ["A B D"]
    assert paths(memory, "A", {}, {}, when=ANYTIME) == ["A B C"]
    assert paths(memory, "A", {}, {}, when=ANYTIME, simultaneous=True) == []
    assert paths(memory, "A", {"when": {"at": "2020"}}, {}) == ["A B C"]
    assert paths(memory, "A", {}) == []


def test_hop_ranges_and_revisits(memory):
    memory.record(said("A", "to", "B"), said("B", "to", "C"), said("C", "to", "A"))
    assert paths(memory, "A", {"minHops": 0, "maxHops": 9}) == ["A", "A B", "A B C"]
    assert paths(memory, "A", {"minHops": 2}) == ["A B C"]
    assert paths(memory, "A", {"minHops": 2}, {"maxHops": 2}) == ["A B C A", "A B C A B"]
    assert paths(memory, "A", {"maxHops": 2}, first=1) == ["A B", "..."]


def test_inverses_are_followed_from_either_side(memory):
    memory.add("Cy", "childOf", "Ada")
    select = "paths { claims { subject { name } predicate object { name } } }"
    for start, step, expected in [
        ("Ada", {"predicates": ["parentOf"]}, ("Ada", "parentOf", "Cy")),
        ("Ada", {"predicates": ["childOf"], "direction": IN}, ("Cy", "childOf", "Ada")),
        ("Cy", {"predicates": ["parentOf"], "direction": BOTH}, ("Ada", "parentOf", "Cy")),
        ("Cy", {}, ("Cy", "childOf", "Ada")),
        ("Ada", {"direction": BOTH}, ("Ada", "parentOf", "Cy")),
    ]:
        (path,) = memory.read("traverse", select, **{"from": start}, steps=[step])["paths"]
        assert triple(path["claims"][0]) == expected
    assert paths(memory, "Ada", {"predicates": ["childOf"]}) == []


def test_bad_traversals(memory):
    memory.add("A", "to", "B")
    with refused("NOT_FOUND", "Nobody"):
        paths(memory, "Nobody", {})
    with refused("NOT_FOUND", "Nobody"):
        paths(memory, "A", field="shortestPaths", to="Nobody")
    for steps in ([], [{"minHops": 3, "maxHops": 2}], [{"minHops": -1}]):
        with refused("BAD_INPUT"):
            paths(memory, "A", *steps)
    for steps in ([{"maxHops": limits.HOPS + 1}], [{}] * (limits.STEPS + 1)):
        with refused("LIMIT_EXCEEDED"):
            paths(memory, "A", *steps)


def test_a_hub_is_cut_short_and_still_gives_paths(memory, monkeypatch):
    memory.record(
        *(
            said(*each)
            for n in range(150)
            for each in (("user", "to", f"a{n}"), (f"a{n}", "to", f"b{n}"), (f"b{n}", "to", "end"))
        )
    )
    assert len(paths(memory, "user", {}, {}, {}, first=1000)) == 150
    monkeypatch.setattr(limits, "VISITED_ENTITIES", 100)
    found = paths(memory, "user", {}, {}, {}, first=1000)
    assert found[-1] == "..." and 10 < len(found) < 50
    assert len({name for path in found[:-1] for name in path.split()}) <= 100


def test_running_out_of_work_says_truncated(memory, monkeypatch):
    memory.record(*(said(f"n{a}", "to", f"n{b}") for a in range(12) for b in range(12)))
    monkeypatch.setattr(limits, "SEARCH_WORK", 20_000)
    assert paths(memory, "n0", {"minHops": 12}) == ["..."]


def test_running_out_of_time_says_truncated(memory, monkeypatch):
    memory.record(said("A", "to", "B"), said("B", "to", "C"))
    assert paths(memory, "A", {"maxHops": 2}, {}) == ["A B C"]
    monkeypatch.setattr(reachable, "time", SimpleNamespace(monotonic=count(0, limits.READ_SECONDS + 1).__next__))
    assert paths(memory, "A", {"maxHops": 2}, {}) == ["..."]


edges = st.lists(
    st.tuples(*map(st.sampled_from, ("ABCDE", ["to", "by", "friendOf"], "ABCDE"))), min_size=4, max_size=12, unique=True
)
steps = st.builds(
    lambda predicates, direction, least, more: {
        "predicates": predicates, "direction": Word(direction), "minHops": least, "maxHops": least + more,
    },
    st.sampled_from([None, ["to"], ["to", "friendOf"]]),
    st.sampled_from(["OUT", "IN", "BOTH"]),
    st.integers(0, 2),
    st.integers(0, 2),
)  # fmt: skip


def naive_walks(facts, here, steps, visited=()):
    if not steps:
        yield ()
        return
    step, visited = steps[0], (*visited, here)
    if len(visited) > step["minHops"]:
        yield from naive_walks(facts, here, steps[1:])
    for fact in facts if len(visited) <= step["maxHops"] else ():
        s, p, o = fact
        ways = {"OUT": [(s, o)], "IN": [(o, s)]}.get("BOTH" if p == "friendOf" else step["direction"], [(s, o), (o, s)])
        for start, there in ways if p in (step["predicates"] or [p]) else ():
            if start == here and (there not in visited or step["minHops"] == step["maxHops"] == 1):
                yield from (((fact, there), *rest) for rest in naive_walks(facts, there, steps, visited))


def stored(database, facts):
    facts = {(min(s, o), p, max(s, o)) if p == "friendOf" else (s, p, o) for s, p, o in facts}
    memory = Memory(database)
    memory.record(
        *(said(*fact) for fact in sorted(facts)), *(said(each, "tag", value=1) for each in "AE"), select="revision"
    )
    return memory, facts


def spelt(walks):
    return Counter(" ".join(["A", *(there for _, there in walk)]) for walk in set(walks))


@settings(max_examples=settings().max_examples // 2)
@given(edges, st.lists(steps, min_size=1, max_size=3))
def test_traverse_finds_what_a_naive_walk_does_shortest_first(database, facts, steps):
    memory, facts = stored(database, facts)
    found = paths(memory, "A", *steps, first=2000)
    expected = spelt(naive_walks(facts, "A", steps))
    assert Counter(found) == expected or (expected.total() > 2000 and found.pop() == "...")
    assert list(map(len, found)) == sorted(map(len, found))


@settings(max_examples=settings().max_examples // 2)
@given(edges, steps)
def test_shortest_paths_are_the_shortest_of_a_naive_walk(database, facts, step):
    memory, facts = stored(database, facts)
    walks = [each for each in naive_walks(facts, "A", [step | {"minHops": 0}]) if each and each[-1][1] == "E"]
    del step["minHops"]
    found = paths(memory, "A", field="shortestPaths", to="E", **step)
    assert Counter(found) == spelt(each for each in walks if len(each) == min(map(len, walks)))


@pytest.mark.parametrize("direction", ["OUT", "BOTH"])
def test_the_claims_of_a_shortest_path_read_along_it(memory, direction):
    memory.record(
        said("A", "friendOf", "B"), said("C", "friendOf", "B"), said("D", "friendOf", "C"), said("A", "friendOf", "Z")
    )
    select = "paths { claims { subject { name } predicate object { name } } }"
    (path,) = memory.read("shortestPaths", select, **{"from": "A"}, to="D", direction=Word(direction))["paths"]
    assert ["".join(triple(each)[::2]) for each in path["claims"]] == ["AB", "BC", "CD"]
    assert paths(memory, "A", field="shortestPaths", to="A") == ["A"]
