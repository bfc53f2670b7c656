"""What is held back, how it gets out, and the review queue."""

import pytest

from tests.support.memory import Word, refused, said

HELD = [Word("QUARANTINED")]


@pytest.fixture
def memory(memory):
    memory.mutate("setTrust", source="spam", untrusted=True)
    return memory


def reasons(memory):
    found = memory.claims(select="evidence { quarantineReason }", status=HELD)
    return [each["quarantineReason"] for claim in found for each in claim["evidence"]]


@pytest.mark.parametrize("how", [{"source": "spam"}, {"epistemicType": "HYPOTHESIZED"}], ids=["untrusted", "a guess"])
@pytest.mark.parametrize(
    "poison",
    [
        said("Ada", "livesIn", "Rome", 2023),
        said("Ada", "livesIn", "Rome", 2020),
        said("Ada", "livesIn", "Rome"),
        said("Ada", "livesIn", "Oslo", 2022, negated=True),
        said("Ada", "livesIn", "Oslo", None, 2022),
        said("Ada", "livesIn", "Oslo", 2019, 2022),
        said("Ada", "livesIn", "Oslo", 2012),
    ],
    ids=["later", "at once", "undated", "a denial", "an ending", "a period", "back-dated"],
)
def test_a_poisoned_write_displaces_nothing(memory, poison, how):
    memory.record(
        said("Ada", "livesIn", "Bern", 2010),
        said("Ada", "livesIn", "Oslo", 2020),
        said("Ada", "goesToGym", "Flex", 2021),
    )
    select = "viewId strength tension evidenceCount"
    before = memory.claims(select=select)
    for _ in range(2):
        commit = memory.record({"source": "other"} | poison | how)
        assert commit["claims"][0]["status"] == "QUARANTINED"
    assert memory.claims(select=select) == before and memory.claims(negated=True) == []
    assert memory.read("position", "verdict", subject="Ada", predicate="livesIn") == {"verdict": "HELD"}
    assert memory.queue() == [{"id": commit["claims"][0]["id"], "kind": "QUARANTINE"}]


def test_an_independent_statement_releases_it_and_nothing_less_does(memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    commit = memory.record(said("Ada", "livesIn", "Rome", 2023, source="a", epistemicType="HYPOTHESIZED"))
    rome = commit["claims"][0]["id"]
    assert "quarantine" in commit["warnings"][0]
    memory.add("Ada", "livesIn", "Rome", 2023, source="spam")
    assert memory.status(rome) == "QUARANTINED" and reasons(memory) == ["HYPOTHESIZED", "UNTRUSTED"]
    released = memory.record(said("Ada", "livesIn", "Rome", 2023, source="b"))
    assert (released["claims"][0]["id"], released["claims"][0]["evidenceCount"]) == (rome, 3)
    assert memory.timeline() == [("Oslo", 2020, 2023), ("Rome", 2023, None)] and memory.queue() == []
    assert memory.status(rome, {"revision": commit["revision"]}) == "QUARANTINED"
    memory.mutate("revert", target={"revision": released["revision"]})
    assert memory.timeline() == [("Oslo", 2020, None)] and reasons(memory) == ["HYPOTHESIZED", "UNTRUSTED"]


@pytest.mark.parametrize(
    ("believed", "echo"),
    [
        ([("livesIn", "Oslo", 2000), ("livesIn", "Rome", 2023)], ("livesIn", "Rome", None)),
        ([("livesIn", "Oslo", 2020), ("livesIn", "Rome", 2020)], ("livesIn", "Rome", 2021)),
        ([("livesIn", "Oslo", 2000, 2021), ("livesIn", "Rome", 2020)], ("livesIn", "Rome", 2010)),
        ([("hasSymptom", "Cough", "2024-01-01")], ("hasSymptom", "Cough", "2024-01-14")),
        ([("paid", "Ben", 2020)], ("paid", "Ben", 2020)),
    ],
    ids=["heard long before", "ending a dispute", "widening one", "renewing what expires", "one more payment"],
)
def test_an_echo_is_not_released_if_its_dates_would_change_anything(memory, believed, echo):
    memory.record(*(said("Ada", *each) for each in believed), said("Ben", "likes", "Tea", 2020))
    before = memory.timeline(subject="Ada")
    harmless = said("Ben", "likes", "Tea", 2020, source="spam")
    commit = memory.record(
        harmless, observations=[{"text": "Heard", "observedAt": "2001", "claims": [said("Ada", *echo, source="spam")]}]
    )
    assert [each["status"] for each in commit["claims"]] == ["SUPPORTED", "QUARANTINED"]
    assert memory.timeline(subject="Ada") == before


@pytest.mark.parametrize("end", [1969, 1970])
def test_a_guess_about_another_time_does_not_hold_up_a_release(memory, end):
    guess = {"source": "a", "epistemicType": "HYPOTHESIZED"}
    earlier, _ = (memory.add("Ada", "likes", "chess", *period, **guess) for period in ((1960, end), (1980,)))
    memory.add("Ada", "likes", "chess", 1980, source="b")
    assert [each["id"] for each in memory.queue()] == [earlier]


def test_weak_sources_have_no_way_round_a_canonical_claim(memory):
    for source in ("weak", "feeble"):
        memory.mutate("setTrust", source=source, trust=0.3)
    memory.add("Ada", "livesIn", "Bern", 2010, 2020)
    oslo = memory.canonical("Ada", "livesIn", "Oslo", 2020)
    memory.add("Ada", "livesIn", "Oslo", 2015, source="weak")
    rome = memory.add("Ada", "livesIn", "Rome", 2023, source="weak")
    memory.mutate("support", claim=rome, by=memory.observe("Rome", "feeble"))
    memory.mutate("correct", claim=oslo, replacement=said("Ada", "likes", "Tea", source="weak"))
    assert memory.timeline() == [("Bern", 2010, 2020), ("Oslo", 2020, None)] and memory.status(oslo) == "CANONICAL"
    assert oslo in memory.mutate("accept", item=rome, dryRun=True)["warnings"][0]


def test_an_undated_guess_is_released_when_it_is_confirmed_soon_after(memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    rome = memory.add("Ada", "livesIn", "Rome", source="spam")
    assert memory.add("Ada", "livesIn", "Rome", source="b") == rome and memory.queue() == []


def test_undated_statements_bear_each_other_out_in_either_order(memory):
    guess = memory.add("Ada", "likes", "Tea", source="a", epistemicType="HYPOTHESIZED")
    assert memory.add("Ada", "likes", "Tea", source="b") == guess and memory.status(guess) == "SUPPORTED"
    fact = memory.add("Ada", "likes", "Jam", source="b")
    assert memory.add("Ada", "likes", "Jam", source="a", epistemicType="HYPOTHESIZED") == fact


def test_a_source_can_state_what_it_had_only_guessed(memory):
    guess = memory.add("Ada", "likes", "Tea", 2020, epistemicType="HYPOTHESIZED")
    fact = memory.add("Ada", "likes", "Tea", 2020, epistemicType="OBSERVED")
    assert (memory.status(guess), memory.status(fact)) == ("QUARANTINED", "PROVISIONAL")


def test_an_independent_supporter_releases_it(memory):
    guess = memory.add("Ada", "likes", "Tea", source="a", epistemicType="HYPOTHESIZED")
    for by, weight in [
        (memory.add("Ada", "likes", "Cups", source="a"), 1),
        (memory.add("Ada", "likes", "Pots", source="spam"), 1),
        (memory.observe("She does", "spam"), 1),
        (memory.observe("She may", "b"), 0.1),
    ]:
        memory.mutate("support", claim=guess, by=by, weight=weight)
        assert memory.status(guess) == "QUARANTINED"
    memory.mutate("support", claim=guess, by=memory.observe("She ordered tea", "c"))
    assert memory.status(guess) == "SUPPORTED"


def test_what_is_in_quarantine_rebuts_nothing_until_it_is_released(memory):
    fact, guess = memory.add("Ada", "likes", "Tea"), memory.add("Ada", "likes", "Jam", epistemicType="HYPOTHESIZED")
    for by in (guess, memory.observe("No", "spam")):
        assert "counts for nothing" in memory.mutate("rebut", claim=fact, by=by)["warnings"][0]
    assert memory.strength(fact) == 0.5
    memory.mutate("accept", item=guess)
    assert memory.strength(fact) < 0.5


def test_a_reviewer_releases_or_rejects(memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    rome, bern = (memory.add("Ada", "livesIn", town, 2023, source="spam") for town in ("Rome", "Bern"))
    with refused("CONFLICT", "quarantine"):
        memory.mutate("end", claim=rome)
    assert memory.mutate("accept", item=rome, dryRun=True)["changedCount"] == 2 and len(memory.queue()) == 2
    memory.mutate("accept", item=rome)
    memory.mutate("reject", item=bern)
    assert memory.timeline() == [("Oslo", 2020, 2023), ("Rome", 2023, None)] and memory.status(bern) == "DEPRECATED"
    for item in (rome, bern, "nothing", "cfl_x", "rbt_x", "prp_" + "0" * 18):
        for decision in ("accept", "reject"):
            with refused("NOT_FOUND"):
                memory.mutate(decision, item=item)
    for revision in (5, 6):
        memory.mutate("revert", target={"revision": revision})
    assert memory.timeline() == [("Oslo", 2020, None)] and reasons(memory) == ["UNTRUSTED"] * 2


def test_quarantine_outlasts_an_ontology_edit_and_a_change_of_trust(memory):
    memory.add("Ada", "drives", "Fiat", 2020)
    memory.add("Ada", "drives", "Saab", 2023, source="spam")
    memory.ontology(":drives a owl:FunctionalProperty .")
    memory.mutate("setTrust", source="spam", untrusted=False)
    assert memory.timeline() == [("Fiat", 2020, None)] and memory.timeline(status=HELD) == [("Saab", 2023, None)]


def test_a_much_weaker_source_waits_against_a_canonical_claim_only(memory):
    memory.mutate("setTrust", source="gossip", trust=0.2)
    oslo = memory.canonical("Ada", "livesIn", "Oslo", 2020)
    memory.add("Ben", "livesIn", "Oslo", 2020)
    rows = [("Ada", "livesIn", "Rome", 2023), ("Ben", "livesIn", "Rome", 2023), ("Ada", "livesIn", "Bern", 2010)]
    commit = memory.record(*(said(*row, source="gossip") for row in rows))
    assert [each["status"] for each in commit["claims"]] == ["QUARANTINED", "PROVISIONAL", "PROVISIONAL"]
    assert reasons(memory) == ["WEAKER"] and memory.claim(oslo, "status validUntil") == {
        "status": "CANONICAL",
        "validUntil": None,
    }
    assert memory.record(said(*rows[0], source="gossip"))["revision"] == commit["revision"]
    assert "waits in reviewQueue" in memory.mutate("end", claim=oslo, source="gossip")["warnings"][0]
    memory.add(*rows[0])
    assert memory.timeline(subject="Ada")[1:] == [("Oslo", 2020, 2023), ("Rome", 2023, None)] and not reasons(memory)
    assert memory.status(oslo) == "CANONICAL"


def test_an_untrusted_source_cannot_end_or_correct_either(memory):
    oslo = memory.add("Ada", "livesIn", "Oslo", 2020, 2030)
    ending = memory.mutate("end", "madeId operation", claim=oslo, at="2022", source="spam")
    memory.mutate("correct", claim=oslo, replacement=said("Ada", "livesIn", "Rome", 2020, source="spam"))
    assert memory.timeline() == [("Oslo", 2020, 2030)] and [each["kind"] for each in memory.queue()] == ["CHANGE"] * 2
    memory.mutate("accept", item=ending["madeId"])
    assert memory.timeline() == [("Oslo", 2020, 2022)] and ending["operation"] == "PROPOSE"


CHANGES = {
    "a denial": (lambda m, id: m.record(said("Ada", "allergicTo", "Nuts", 2024, negated=True)), [("Nuts", 2020, 2024)]),
    "an ending": (lambda m, id: m.record(said("Ada", "allergicTo", "Nuts", None, 2024)), [("Nuts", 2020, 2024)]),
    "an earlier start": (lambda m, id: m.record(said("Ada", "allergicTo", "Nuts", 2010)), [("Nuts", 2010, None)]),
    "end": (lambda m, id: m.mutate("end", claim=id, at="2024"), [("Nuts", 2020, 2024)]),
    "retract": (lambda m, id: m.mutate("retract", claim=id), []),
    "correct": (
        lambda m, id: m.mutate("correct", claim=id, replacement=said("Ada", "allergicTo", "Rye", 2020)),
        [("Rye", 2020, None)],
    ),
}


@pytest.mark.parametrize("case", CHANGES)
def test_a_change_to_a_protected_claim_waits_for_review(memory, case):
    change, outcome = CHANGES[case]
    nuts = memory.canonical("Ada", "allergicTo", "Nuts", 2020)
    before = memory.claims()
    assert "protected" in change(memory, nuts)["warnings"][0]
    change(memory, nuts)
    (item,) = memory.queue()
    assert memory.claims() == before
    memory.mutate("reject", item=item["id"])
    assert memory.claims() == before and memory.queue() == []
    memory.mutate("revert", target={"revision": memory.revision})
    memory.mutate("accept", item=item["id"])
    assert memory.timeline() == outcome and memory.queue() == []


def test_protection_covers_cascades_withdrawals_and_reverts_but_not_more_evidence(memory):
    memory.ontology(":registeredAt doxa:protected true ; doxa:dependsOn <urn:doxa:location:livesIn> .")
    memory.add("Ada", "livesIn", "Oslo", 2010)
    office = memory.canonical("Ada", "registeredAt", "Town Hall", 2020)
    assert memory.add("Ada", "registeredAt", "Town Hall", source="clerk") == office and memory.queue() == []
    commit = memory.record(said("Ada", "livesIn", "Rome", 2023), said("Ben", "livesIn", "Rome", 2023))
    assert [each["status"] for each in commit["claims"]] == ["QUARANTINED", "PROVISIONAL"]
    memory.mutate("withdraw", target={"source": "registry"})
    memory.mutate("withdraw", target={"source": "doctor"})
    memory.mutate("revert", target={"revision": 5})
    assert [each["kind"] for each in memory.queue()] == ["CHANGE", "CHANGE", "QUARANTINE"]
    assert memory.timeline(predicate="registeredAt") == [("Town Hall", 2020, None)]
    memory.mutate("accept", item=memory.queue()[0]["id"])
    assert memory.timeline(predicate="registeredAt")[0][1] != 2020


def test_a_retry_of_a_change_that_waits_gets_the_same_reply(memory):
    nuts = memory.canonical("Ada", "allergicTo", "Nuts", 2020)
    assert memory.mutate("retract", claim=nuts, dryRun=True)["warnings"] and memory.queue() == []
    first, second = (
        memory.mutate("retract", "operation madeId revision", claim=nuts, idempotencyKey="k") for _ in "12"
    )
    assert first == second and memory.queue("id") == [{"id": first["madeId"]}]


def test_one_queue_pages_through_every_kind(memory):
    nuts = memory.canonical("Ada", "allergicTo", "Nuts", 2020)
    memory.mutate("retract", claim=nuts)
    memory.mutate("rebut", claim=nuts, by=memory.observe("She ate some", "friend"))
    memory.record(
        said("Ada", "likes", "Tea", source="spam"), *(said("Ada", "livesIn", town, 2020, source=town) for town in "ABC")
    )
    everything = memory.queue()
    assert [each["kind"] for each in everything] == [
        "CHANGE",
        "QUARANTINE",
        "REBUTTAL",
        "CONFLICT",
        "CONFLICT",
        "CONFLICT",
    ]
    assert [each for skip in (0, 2, 4, 6) for each in memory.queue(first=2, skip=skip)] == everything
    assert memory.queue(kinds=[Word("REBUTTAL")]) == everything[2:3] and memory.status(nuts) == "CANONICAL"
    for item in everything[2:4]:
        memory.mutate("reject", item=item["id"])
    assert memory.queue() == everything[:2] + everything[4:] and memory.claim(nuts, "tension") == {"tension": 0}
    assert memory.read("conflicts", "totalCount") == {"totalCount": 3}
    assert memory.read("reviewQueue", "totalCount", {"revision": memory.revision - 2}) == {"totalCount": 6}
