"""Settling only the overlap of a conflict."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.backups import restored, saved
from tests.support.memory import Memory, Word, brief, refused, said, short, target

ONTOLOGY = """
:home a owl:FunctionalProperty . :gym doxa:dependsOn :home . :born a owl:FunctionalProperty ; doxa:timeless true .
:goal a owl:FunctionalProperty ; doxa:expiresAfter "P3Y" . :paid doxa:appendOnly true ."""
PERIOD = "id object { name } negated validFrom validUntil"
LAST_YEAR = 2030


def lives(town, start, end=None, predicate="home", **more):
    return said("Ada", predicate, town, start, end, **{"source": town} | more)


def conflicts(memory):
    side = f"{{ {PERIOD} }}"
    return memory.read("conflicts", f"conflicts {{ id a {side} b {side} during {{ from until }} }}")["conflicts"]


def name(claim):
    return f"not {target(claim)}" if claim["negated"] else target(claim)


def keep(memory, kept, over):
    (found,) = (each for each in conflicts(memory) if {name(each["a"]), name(each["b"])} == {kept, over})
    side = found["a"] if name(found["a"]) == kept else found["b"]
    return memory.mutate("resolveConflict", conflict=found["id"], action=Word("TRIM"), keep=side["id"], dryRun=False)


def claims(memory):
    select = PERIOD + " status evidence { source }"
    return memory.claims(select=select) + memory.claims(select=select, negated=True)


def picture(memory):
    return sorted((name(each), *brief(each)[1:]) for each in claims(memory))


CASES = {
    "the end": ([lives("Oslo", 2010, 2020), lives("Rome", 2015, 2025)], [("Oslo", 2010, 2015), ("Rome", 2015, 2025)]),
    "the start of an open claim": (
        [lives("Oslo", 2020), lives("Rome", 2018, 2022)],
        [("Oslo", 2022, None), ("Rome", 2018, 2022)],
    ),
    "the middle": (
        [lives("Oslo", 2010, 2025), lives("Rome", 2015, 2018)],
        [("Oslo", 2010, 2015), ("Oslo", 2018, 2025), ("Rome", 2015, 2018)],
    ),
    "all of it": ([lives("Oslo", 2020), lives("Rome", 2020)], [("Rome", 2020, None)]),
    "an ending in the overlap": (
        [lives("Oslo", 2016), lives("Oslo", None, 2017), lives("Oslo", 2017, 2020), lives("Rome", 2015, 2018)],
        [("Oslo", 2018, 2020), ("Rome", 2015, 2018)],
    ),
    "a third rival is not ended": (
        [lives("Oslo", 2020), lives("Bern", 2020), lives("Rome", 2020, 2022)],
        [("Bern", 2020, None), ("Oslo", 2022, None), ("Rome", 2020, 2022)],
    ),
    "one source's end does not become another's": (
        [lives("Oslo", 2016), lives("Oslo", 2017, 2020, source="b"), lives("Rome", 2015, 2018)],
        [("Oslo", 2018, None), ("Rome", 2015, 2018)],
    ),
    "it expires when it did": (
        [lives("Oslo", 2020, predicate="goal"), lives("Rome", 2020, 2021, "goal")],
        [("Oslo", 2021, 2023), ("Rome", 2020, 2021)],
    ),
    "what depends on it ends with it": (
        [lives("Oslo", 2010, 2020), lives("Rome", 2015, 2025), lives("Fit", 2011, predicate="gym")],
        [("Fit", 2011, 2015), ("Oslo", 2010, 2015), ("Rome", 2015, 2025)],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_only_the_overlap_is_settled_and_a_revert_puts_it_back(memory, case):
    statements, outcome = CASES[case]
    memory.ontology(ONTOLOGY)
    memory.record(*statements)
    before = claims(memory)
    revision = keep(memory, "Rome", "Oslo")["revision"]
    assert picture(memory) == outcome
    memory.mutate("revert", target={"revision": revision})
    assert claims(memory) == before
    memory.mutate("revert", target={"revision": revision + 1})
    assert picture(memory) == outcome and memory.verify() == []


def test_both_parts_keep_their_evidence_and_only_a_new_statement_reopens_the_conflict(memory):
    oslo = said("Ada", "livesIn", "Oslo", 2010, 2025, quote="in Oslo", key="row 1")
    told = {"text": "Ada was in Oslo.", "source": "chat", "claims": [oslo]}
    id = memory.record(observations=[told])["claims"][0]["id"]
    memory.add("Ada", "livesIn", "Oslo", 2016, 2017, source="gossip")
    memory.add("Ada", "livesIn", "Oslo", 2015, 2018, negated=True, source="registry")
    with refused("FORBIDDEN"):
        keep(memory.acting_as("agent", "WRITE"), "not Oslo", "Oslo")
    keep(memory.acting_as("curator", "REVIEW"), "not Oslo", "Oslo")
    parts = memory.claims(select="id status evidence { source quote }")
    assert [each["evidence"] for each in parts] == [[{"source": "chat", "quote": "in Oslo"}]] * 2
    assert parts[0]["id"] == id and {each["status"] for each in parts} == {"PROVISIONAL"}

    before, backup = claims(memory), saved(memory)
    memory.mutate("dropSpace", "name")
    restored(memory, backup)
    assert claims(memory) == before

    memory.record(observations=[told])
    assert conflicts(memory) == []
    memory.add("Ada", "livesIn", "Oslo", 2010, 2025, source="chat")
    assert len(conflicts(memory)) == 1 and memory.verify() == []


def test_what_has_no_parts_is_retracted_whole_or_refused(memory):
    memory.ontology(ONTOLOGY)
    memory.record(lives("Oslo", None, predicate="born"), lives("Rome", None, predicate="born"))
    keep(memory, "Rome", "Oslo")
    assert memory.timeline() == [("Rome", None, None)]
    memory.record(lives("Bo", 2010, 2020, "paid"), lives("Bo", 2012, 2014, "paid", negated=True))
    with refused("BAD_INPUT", "append-only.*Use REJECT"):
        keep(memory, "not Bo", "Bo")


def years(start, end):
    return set(range(short(start), short(end) or LAST_YEAR)) if start else set()


def years_of(claims):
    """For each triple, the years in which it holds."""
    found = {}
    for claim in claims:
        found.setdefault(name(claim), set()).update(years(claim["validFrom"], claim["validUntil"]))
    return found


@st.composite
def statements(draw, predicate):
    start, length = draw(st.integers(2000, 2007)), draw(st.sampled_from([None, None, 0, 1, 2, 4, 8]))
    period = (None, start) if length == 0 else (start, length and start + length)
    town, denied = draw(st.sampled_from([("Oslo", False)] * 3 + [("Rome", False), ("Bern", False), ("Oslo", True)]))
    return lives(town, *period, predicate, source=draw(st.sampled_from("abc")), negated=denied)


@settings(max_examples=settings().max_examples // 4)
@given(st.data(), st.sampled_from(["home", "home", "goal"]))
def test_the_loser_loses_the_overlap_and_nothing_else_loses_anything(database, data, predicate):
    memory = Memory(database)
    memory.ontology(ONTOLOGY)
    disputed = lives("Oslo", 2001, 2009, predicate), lives("Rome", 2003, 2005, predicate)
    memory.record(*disputed, *data.draw(st.lists(statements(predicate), min_size=2, max_size=16)))
    original, revisions = claims(memory), []
    while len(revisions) < 3 and (found := conflicts(memory)):
        conflict, before = data.draw(st.sampled_from(found)), years_of(claims(memory))
        kept, other = (conflict[side] for side in data.draw(st.permutations("ab")))
        arguments = {"conflict": conflict["id"], "keep": kept["id"]}
        rejected = memory.mutate("resolveConflict", f"changed {{ {PERIOD} }}", action=Word("REJECT"), **arguments)
        made = memory.mutate("resolveConflict", "revision", action=Word("TRIM"), dryRun=False, **arguments)
        revisions.append(made["revision"])
        after, overlap = years_of(claims(memory)), years(conflict["during"]["from"], conflict["during"]["until"])
        assert after.get(name(other), set()) == before.pop(name(other)) - overlap
        for triple, had in before.items():
            # What the removed part had ended holds again, but never for longer than if all of the claim had gone.
            assert had <= after[triple] <= had | years_of(rejected["changed"]).get(triple, set())
    assert memory.verify() == []
    for revision in reversed(revisions):
        memory.mutate("revert", "revision", target={"revision": revision})
    assert claims(memory) == original
