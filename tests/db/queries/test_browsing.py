"""The reads that a page needs: an entity's timelines and commits, names as they are typed, and excerpts."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.memory import ANYTIME, Memory, Word, brief, refused, said, triple

TIMELINE = "predicate direction totalCount claims { id status subject { name } predicate object { name } value }"


def timelines(memory, entity, snapshot=None, **arguments):
    return memory.read("timelines", f"nodes {{ {TIMELINE} }}", snapshot, entity=entity, **arguments)["nodes"]


def sizes(found):
    return [(each["predicate"], each["direction"], each["totalCount"]) for each in found]


def test_timelines_read_each_claim_from_the_entitys_side(memory):
    memory.ontology(":drivenBy owl:inverseOf :drives .")
    memory.record(
        said("Ada", "livesIn", "Oslo", 2010), said("Ada", "livesIn", "Rome", 2020), said("Bo", "colleagueOf", "Ada"),
        said("Van", "drivenBy", "Ada"), said("Cy", "admires", "Ada"), said("Ada", "height", value=170),
        said("Ada", "livesIn", "Mars", 2000, negated=True),
    )  # fmt: skip
    found = timelines(memory, "ada", when=ANYTIME)
    assert sizes(found) == [
        ("colleagueOf", "OUT", 1), ("drives", "OUT", 1), ("height", "OUT", 1), ("livesIn", "OUT", 2),
        ("admires", "IN", 1),
    ]  # fmt: skip
    assert [triple(each["claims"][0]) for each in found] == [
        ("Ada", "colleagueOf", "Bo"), ("Ada", "drives", "Van"), ("Ada", "height", 170), ("Ada", "livesIn", "Rome"),
        ("Cy", "admires", "Ada"),
    ]  # fmt: skip
    assert sizes(timelines(memory, "Van")) == [("drivenBy", "OUT", 1)]
    assert sizes(timelines(memory, "Ada", predicate="livesIn")) == [("livesIn", "OUT", 1)]
    assert sizes(timelines(memory, "Ada", predicate="livesIn", when=ANYTIME, denials=True)) == [("livesIn", "OUT", 3)]
    assert sizes(timelines(memory, "Ada", direction=Word("IN"))) == [("admires", "IN", 1)]
    for each in found:
        assert timelines(memory, "Ada", when=ANYTIME, predicate=each["predicate"]) == [each]
    assert timelines(memory, "Nobody") == []


def test_a_bounded_timeline_keeps_the_disputes_and_says_how_much_is_left_out(memory):
    memory.record(*(said(f"P{n}", "livesIn", "Oslo", 2000 + n) for n in range(9)), said("Oslo", "locatedIn", "Norway"))
    before = {"revision": memory.revision}
    memory.record(said("P0", "livesIn", "Rome", 2000, source="gossip"))
    page = timelines(memory, "Oslo", perTimeline=2, skip=1)
    assert sizes(page) == [("livesIn", "IN", 9)]
    assert [each["subject"]["name"] for each in page[0]["claims"]] == ["P0", "P8"]
    assert timelines(memory, "Oslo", before, perTimeline=1, skip=1)[0]["claims"][0]["subject"]["name"] == "P8"
    assert memory.read("timelines", "truncated", entity="Oslo", first=1)["truncated"]
    assert not memory.read("timelines", "truncated", entity="Oslo", first=2)["truncated"]
    with refused("BAD_INPUT", "perTimeline"):
        timelines(memory, "Oslo", perTimeline=-1)
    with refused("LIMIT_EXCEEDED", "first times perTimeline"):
        timelines(memory, "Oslo", perTimeline=10_000, first=10_000)


PEOPLE = st.sampled_from(["Ada", "Bo", "Cy"])
STATEMENTS = st.tuples(PEOPLE, st.sampled_from(["livesIn", "admires"]), PEOPLE, st.integers(2000, 2004))


@settings(max_examples=settings().max_examples // 10)
@given(st.lists(STATEMENTS.filter(lambda each: each[0] != each[2]), min_size=3, max_size=8))
def test_timelines_commits_and_changes_agree_with_the_claims_of_every_revision(database, statements):
    memory, stood, changed = Memory(database), set(), []
    for statement in statements:
        revision = memory.record(said(*statement), select="revision")["revision"]
        at = {"revision": revision}
        claims = [*memory.claims(ANYTIME, at, subject="Ada"), *memory.claims(ANYTIME, at, object="Ada")]
        listed = [claim["id"] for each in timelines(memory, "Ada", at, when=ANYTIME) for claim in each["claims"]]
        assert Counter(listed) == Counter(each["id"] for each in claims)
        if (now := {each["viewId"] for each in claims}) != stood:
            changed.append(revision)
            changes = memory.read("changes", "changes { id }", at, since=revision - 1, entity="Ada")["changes"]
            assert {each["id"] for each in changes} >= {each["id"] for each in claims if each["viewId"] not in stood}
        stood = now
    assert [each["revision"] for each in memory.read("commits", "revision", entity="Ada")] == changed[::-1]


def test_an_entitys_commits_come_in_pages_and_its_changes_leave_out_others(memory):
    for statement in ("Ada", "livesIn", "Oslo", 2010), ("Bo", "livesIn", "Rome"), ("Ada", "livesIn", "Rome", 2020):
        memory.add(*statement)
    assert memory.read("commits", "revision", entity="Ada", first=1) == [{"revision": 3}]
    assert memory.read("commits", "revision", entity="Ada", before=3) == [{"revision": 1}]
    found = memory.read(
        "changes", "totalCount changes { after { object { name } validFrom validUntil } }", since=1, entity="Ada"
    )
    assert [brief(each["after"]) for each in found["changes"]] == [("Oslo", 2010, 2020), ("Rome", 2020, None)]
    assert found["totalCount"] == 2


def test_names_are_found_by_any_part_whatever_their_case_and_accents(memory):
    names = ["Malmö", "Mal", "Old Malta", "Animal", "Malmö FF", "a.*b (c)", "Oslo"]
    memory.record(*(said(name, "near", "Oslo") for name in names[:-1]))
    before = {"revision": memory.revision}
    memory.mutate("addAlias", "revision", entity="Oslo", alias="Christiania")
    memory.mutate("addAlias", "revision", entity="Oslo", key="secret-key")

    def found(text, snapshot=None, **more):
        return [each["name"] for each in memory.read("searchEntities", "name", snapshot, text=text, **more)]

    assert found("MAL") == ["Mal", "Malmö", "Malmö FF", "Old Malta", "Animal"]
    assert found("malmo", first=1) == ["Malmö"]
    assert found(".*") == ["a.*b (c)"]
    assert found("stian") == ["Oslo"] and found("stian", before) == found("secret") == []
    with refused("BAD_INPUT"):
        found(" ")


def test_evidence_gives_its_quote_in_place(memory):
    text = "😀 Long ago and far away I moved to Oslo, where it rained all week."
    claim = said("Ada", "livesIn", "Oslo", quote="moved to Oslo")
    done = memory.record(
        said("Bo", "livesIn", "Rome"), observations=[{"text": text, "claims": [claim]}],
        select="""observations { preview(length: 12) }
            claims { evidence { excerpt(margin: 11) { before quote after cutBefore cutAfter } } }""",
    )  # fmt: skip
    assert done["observations"] == [{"preview": "😀 Long ago…"}]
    excerpt = {
        "before": "far away I ",
        "quote": "moved to Oslo",
        "after": ", where it ",
        "cutBefore": True,
        "cutAfter": True,
    }
    assert sorted((each["evidence"][0]["excerpt"] for each in done["claims"]), key=bool) == [None, excerpt]


def test_a_write_says_whether_it_made_the_commit_that_it_names(memory):
    put = [memory.ontology(":drives a owl:FunctionalProperty .", select="revision altered") for _ in range(2)]
    assert put == [{"revision": 1, "altered": True}, {"revision": 1, "altered": False}]
