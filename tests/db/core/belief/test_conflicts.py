"""Judging and resolving conflicts."""

import pytest

from tests.support.memory import Word, refused, said, short, target

SIDE = "{ id object { name } value }"


def only_conflict(memory, **arguments):
    select = f"id kind a {SIDE} b {SIDE} during {{ from until }} proposal {{ action keep contexts summary }}"
    (found,) = memory.read("conflicts", f"conflicts {{ {select} }}", **arguments)["conflicts"]
    return found


def picture(memory):
    found = memory.claims(select="object { name } value validFrom validUntil context evidenceCount")
    return [(target(c), short(c["validFrom"]), short(c["validUntil"]), c["context"], c["evidenceCount"]) for c in found]


def lives(town, start=2020, end=None, **more):
    return said("Ada", "livesIn", town, start, end, **more)


def tagged(tag, claim):
    return {"text": "Said", "tags": [tag], "claims": [claim]}


CASES = {
    "a move during a stated period": (
        [lives("Oslo", 2018, 2025), lives("Rome", 2022, source="b")],
        ("TEMPORAL_UPDATE", "SUPERSEDE"),
        [("Oslo", 2018, 2022, None, 2), ("Rome", 2022, None, None, 1)],
    ),
    "a stay within a stated period": (
        [lives("Oslo", 2010, 2025), lives("Rome", 2015, 2018, source="b")],
        ("TEMPORAL_UPDATE", "TRIM"),
        [("Oslo", 2010, 2015, None, 1), ("Rome", 2015, 2018, None, 1), ("Oslo", 2018, 2025, None, 1)],
    ),
    "two sources against the first years of a third": (
        [lives("Oslo"), lives("Rome", 2020, 2022, source="b"), lives("Rome", 2020, 2022, source="c")],
        ("SOURCE_CONFLICT", "TRIM"),
        [("Rome", 2020, 2022, None, 2), ("Oslo", 2022, None, None, 1)],
    ),
    "a taste that turns": (
        [said("Ada", "likes", "Tea", 2018, 2025), said("Ada", "dislikes", "Tea", 2022)],
        ("PREFERENCE_CHANGE", "SUPERSEDE"),
        [("Tea", 2018, 2022, None, 2), ("Tea", 2022, None, None, 1)],
    ),
    "two jobs at once": (
        [said("Ada", "worksAt", "Acme", 2020), said("Ada", "worksAt", "Initech", 2020)],
        ("SCOPE", "COEXIST"),
        [("Acme", 2020, None, "Acme", 1), ("Initech", 2020, None, "Initech", 1)],
    ),
    "two heads of one firm": (
        [said(name, "chiefExecutiveOf", "Acme", 2020) for name in ("Ada", "Ben")],
        ("SCOPE", "COEXIST"),
        [("Acme", 2020, None, "Ada", 1), ("Acme", 2020, None, "Ben", 1)],
    ),
    "values that differ in case": (
        [said("Ada", "hasJobTitle", None, 2020, value=title) for title in ("cto", "CTO")],
        ("SCOPE", "REJECT"),
        [("CTO", 2020, None, None, 1)],
    ),
    "a town and its country": (
        [lives("Germany"), lives("Berlin", source="b")],
        ("PRECISION", "MERGE"),
        [("Berlin", 2020, None, None, 2)],
    ),
    "a town for part of the time": (
        [lives("Germany", 2010, 2030), lives("Berlin", 2020, 2022, source="b")],
        ("PRECISION", "MERGE"),
        [("Germany", 2010, 2020, None, 1), ("Berlin", 2020, 2022, None, 2), ("Germany", 2022, 2030, None, 1)],
    ),
    "a rounded number": (
        [said("Ada", "hasWeight", None, 2020, value=61.8), said("Ada", "hasWeight", None, 2020, value=62, source="b")],
        ("PRECISION", "MERGE"),
        [(61.8, 2020, None, None, 2)],
    ),
    "a denial": (
        [lives("Oslo", epistemicType="OBSERVED"), lives("Oslo", negated=True, source="b")],
        ("LOGICAL_CONTRADICTION", "REJECT"),
        [("Oslo", 2020, None, None, 1)],
    ),
    "two birthplaces from one source": (
        [said("Ada", "bornIn", "Oslo"), said("Ada", "bornIn", "Rome")],
        ("LOGICAL_CONTRADICTION", "REJECT"),
        [("Rome", None, None, None, 1)],
    ),
    "two sources against one": (
        [lives("Oslo"), lives("Rome", source="b"), lives("Rome", source="c")],
        ("SOURCE_CONFLICT", "REJECT"),
        [("Rome", 2020, None, None, 2)],
    ),
    "one source against another": (
        [lives("Oslo", source="a"), lives("Rome", source="b")],
        ("SOURCE_CONFLICT", "COEXIST"),
        [("Oslo", 2020, None, "a", 1), ("Rome", 2020, None, "b", 1)],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_conflict_is_judged_and_its_proposal_settles_it(memory, case):
    claims, judged, outcome = CASES[case]
    memory.record(
        said("Berlin", "locatedIn", "Brandenburg", 1900, 1901), said("Brandenburg", "locatedIn", "Germany", 1900, 1901)
    )
    memory.record(*claims)
    before, conflict = picture(memory), only_conflict(memory, subject="Ada")
    assert (conflict["kind"], conflict["proposal"]["action"]) == judged
    assert memory.mutate("resolveConflict", conflict=conflict["id"])["changedCount"] > 1 and memory.revision == 2
    memory.mutate("resolveConflict", conflict=conflict["id"], dryRun=False)
    assert [each for each in picture(memory) if each[1] != 1900] == outcome
    assert memory.queue() == [] and only_conflict(memory, snapshot={"revision": 2}) == conflict
    memory.mutate("revert", target={"revision": 3})
    assert picture(memory) == before
    memory.mutate("accept", item=only_conflict(memory)["id"])
    assert [each for each in picture(memory) if each[1] != 1900] == outcome


def test_tags_suggest_contexts_and_not_every_transitive_property_is_precision(memory):
    memory.record(
        observations=[
            tagged("ML", said("Ada", "worksAt", "Acme", 2020)),
            tagged("systems", said("Ada", "worksAt", "Initech", 2020)),
        ]
    )
    assert only_conflict(memory)["proposal"]["contexts"] == ["ML", "systems"]
    memory.record(
        said("Bo", "parentOf", "Cy"),
        said("Di", "reportsTo", "Bo", 2020),
        said("Di", "reportsTo", "Cy", 2020, source="b"),
    )
    assert only_conflict(memory, predicate="reportsTo")["kind"] == "SOURCE_CONFLICT"


def test_a_caller_can_choose_another_way(memory):
    oslo, rome = (each["id"] for each in memory.record(lives("Oslo", source="a"), lives("Rome", source="b"))["claims"])
    id = only_conflict(memory)["id"]

    def resolved(action, **more):
        memory.mutate("resolveConflict", conflict=id, action=Word(action), dryRun=False, **more)
        found = picture(memory), memory.status(oslo), memory.claim(oslo, "correctedBy { id }")["correctedBy"]
        with refused("NOT_FOUND", "no open conflict"):
            memory.mutate("resolveConflict", conflict=id)
        memory.mutate("revert", target={"revision": memory.revision})
        return found

    assert resolved("SUPERSEDE", keep=rome, at="2022")[0] == [
        ("Oslo", 2020, 2022, None, 2),
        ("Rome", 2022, None, None, 1),
    ]
    assert resolved("COEXIST", contexts=[None, "summer"])[0] == [
        ("Oslo", 2020, None, None, 1),
        ("Rome", 2020, None, "summer", 1),
    ]
    assert resolved("MERGE", keep=rome) == ([("Rome", 2020, None, None, 2)], "DEPRECATED", {"id": rome})
    assert resolved("REJECT", keep=rome) == ([("Rome", 2020, None, None, 1)], "DEPRECATED", None)
    for action, saying, more in [
        ("REJECT", "keep", {}),
        ("REJECT", "keep", {"keep": "nothing"}),
        ("REJECT", "does not take", {"keep": rome, "at": "2022"}),
        ("SUPERSEDE", "Say when", {"keep": rome}),
        ("SUPERSEDE", "not after", {"keep": rome, "at": "2019"}),
        ("COEXIST", "one context", {"contexts": ["x", "X"]}),
        ("COEXIST", "Give two", {"contexts": ["x"]}),
        ("COEXIST", "blank", {"contexts": ["x", " "]}),
    ]:
        with refused("BAD_INPUT", saying):
            memory.mutate("resolveConflict", conflict=id, action=Word(action), **more)


def test_a_dismissed_conflict_is_found_again_and_every_item_has_a_position(memory):
    memory.add("Bo", "likes", "tea", epistemicType="HYPOTHESIZED")
    rebutted = memory.add("Bo", "likes", "jam", source="gossip")
    memory.mutate("rebut", claim=rebutted, by=memory.canonical("Bo", "avoids", "sugar"), weight=1)
    memory.record(*(lives(town, source=town) for town in ("Oslo", "Rome", "Bern")))
    first = memory.queue(kinds=[Word("CONFLICT")])[0]["id"]
    revision = memory.mutate("reject", item=first)["revision"]
    kinds = [Word(each) for each in ("QUARANTINE", "REBUTTAL", "CONFLICT", "DISMISSED")]
    items = memory.queue("id kind dismissedIn", kinds=kinds)
    assert [each["kind"] for each in items] == ["QUARANTINE", "REBUTTAL", "CONFLICT", "CONFLICT", "DISMISSED"]
    assert [memory.read("reviewPosition", "", item=each["id"], kinds=kinds) for each in items] == [0, 1, 2, 3, 4]
    assert memory.queue("id kind dismissedIn", kinds=kinds, skip=4) == [
        {"id": first, "kind": "DISMISSED", "dismissedIn": revision}
    ]
    assert [memory.read("reviewPosition", "", item=each) for each in (first, rebutted, "nothing")] == [None] * 3

    memory.mutate("revert", target={"revision": revision})
    assert memory.read("reviewPosition", "", item=first) == 2 and memory.queue(kinds=[Word("DISMISSED")]) == []
    memory.mutate("reject", item=first)
    memory.mutate("accept", item=first)
    assert memory.queue(kinds=[Word("DISMISSED")]) == []
