"""Extraction in the background. The models here say what each test tells them to; e2e/recall has the real ones."""

import re

import pytest

from doxa.language.entailment.tag import Tag
from doxa.models.runner import ModelError, ModelNames
from doxa.service import Service, ServiceSettings
from tests.support.backups import restored, saved
from tests.support.memory import Memory, Word, refused, triple

HOME, PET = "I am all unpacked in Tucson.", "I had to walk my dogs."
LABELS = {"Tucson": "livesIn", "dogs": "hasPet"}
CHANCES = {"My home is in Tucson.": 0.99, "I have a pet, dogs.": 0.8, "I live in Oslo.": 0.001}


class Scripted:
    def __init__(self):
        self.asked, self.meanwhile = [], lambda: None

    def tag(self, model, text):
        return [Tag(*each.span(), LABELS[each[0]], 0.9) for each in re.finditer("|".join(LABELS), text)]

    def entailments(self, model, pairs):
        self.meanwhile()
        self.asked += [premise for premise, _ in pairs]
        return [CHANCES.get(hypothesis, 0.1) for _, hypothesis in pairs]

    def close(self):
        pass


@pytest.fixture
def memory(database):
    with Service(database, ServiceSettings(ModelNames(entailment="judge")), Scripted) as service:
        yield Memory(database, service=service)


def say(memory, text, extract=True, **more):
    return memory.record(observations=[{"text": text, **more}], extract=extract)


def backlog(memory):
    return memory.run("query($s: String!) { space(name: $s) { extractionBacklog } }", s=memory.space)[
        "extractionBacklog"
    ]


def read_all(memory):
    while memory.service.extraction.step(memory.space):
        pass


def test_sure_claims_go_live_and_unsure_ones_wait_out_of_the_way(memory):
    say(memory, f"Hello. {HOME} {PET}")
    say(memory, "You are in Tucson, as I am.", speaker="assistant")
    say(memory, HOME, extract=False, speaker="Bo")
    alone = say(memory, PET, speaker="Cy")["observations"][0]["id"]
    assert backlog(memory) == 2 and not memory.claims()
    read_all(memory)
    (claim,) = memory.claims(select="subject { name } predicate object { name } value evidence { extractor quote }")
    assert (triple(claim), claim["evidence"]) == (
        ("user", "livesIn", "Tucson"),
        [{"extractor": "judge", "quote": HOME}],
    )
    assert backlog(memory) == 0 and not memory.queue() and not memory.verify()
    unsure = memory.read("reviewQueue", "items { id kind }", kinds=[Word("UNSURE")])["items"]
    assert [each["kind"] for each in unsure] == ["UNSURE"] * 2
    assert alone in [each["id"] for each in memory.recall("walk dogs", "hits { id }")["hits"]]

    memory.mutate("accept", item=unsure[0]["id"])
    assert len(memory.claims()) == 2


def test_the_newest_session_goes_first_and_the_rest_waits_in_a_backup(memory):
    say(memory, HOME, session="new", observedAt="2024")
    say(memory, PET, session="old", observedAt="2020")
    memory.service.extraction.step(memory.space)
    assert set(memory.service.local_models.runner.asked) == {HOME}
    backup = saved(memory)
    memory.mutate("dropSpace", "name")
    restored(memory, backup)
    assert backlog(memory) == 1


def test_a_pass_is_reverted_alone_or_with_the_write_that_it_read(memory):
    written = say(memory, HOME)["revision"]
    read_all(memory)
    undone = memory.mutate("revert", target={"revision": memory.revision})["revision"]
    read_all(memory)
    assert not memory.claims()
    memory.mutate("revert", target={"revision": undone})
    assert memory.claims()
    undone = memory.mutate("revert", target={"revision": written})["revision"]
    assert not memory.claims()
    memory.mutate("revert", target={"revision": undone})
    assert memory.claims() and not memory.verify()


def test_a_refuted_claim_of_the_rules_ends_no_other(memory):
    say(memory, "I live in Tucson.", observedAt="2020")
    say(memory, "I live in Oslo.", observedAt="2024")
    read_all(memory)
    assert [triple(each)[2] for each in memory.claims()] == ["Tucson"] and not memory.verify()


@pytest.mark.parametrize("operation", ["withdraw", "erase"])
def test_what_goes_while_it_is_read_gives_no_claim(database, memory, operation):
    id, runner = say(memory, HOME)["observations"][0]["id"], memory.service.local_models.runner

    def take_away():
        runner.meanwhile = lambda: None
        Memory(database, memory.space).mutate(operation, "revision", target={"observation": id})

    runner.meanwhile = take_away
    read_all(memory)
    assert backlog(memory) == 0 and not memory.claims()


def test_a_model_that_fails_loses_no_work_and_history_is_read_on_command(memory):
    say(memory, HOME, extract=False)
    say(memory, PET)
    runner = memory.service.local_models.runner

    def fail():
        raise ModelError("no weights")

    runner.meanwhile = fail
    with pytest.raises(ModelError):
        read_all(memory)
    with refused("UNAVAILABLE", "no weights"):
        memory.mutate("extract", "added", by=Word("LOCAL"))
    runner.meanwhile = lambda: None
    assert backlog(memory) == 1
    assert [memory.mutate("extract", "added", by=Word("LOCAL"))["added"] for _ in range(2)] == [2, 0]


@pytest.mark.parametrize("operation", ["retract", "erase"])
def test_a_turn_that_waits_does_not_bring_back_what_was_taken_away(memory, operation):
    claim = memory.add("user", "livesIn", "Tucson", 2020)
    say(memory, HOME)
    memory.mutate(
        operation, "revision", **({"claim": claim} if operation == "retract" else {"target": {"claim": claim}})
    )
    read_all(memory)
    assert backlog(memory) == 0 and not memory.claims()


def test_erasing_a_claim_erases_the_guesses_at_it(memory):
    say(memory, PET)
    read_all(memory)
    memory.mutate("erase", "revision", target={"claim": memory.add("user", "hasPet", "dogs")})
    assert memory.cypher("MATCH (s:Statement {space: $space}) RETURN s.predicate, s.extractor, s.id") == []


def test_a_correction_in_the_next_sentence_is_not_refuted(memory):
    say(memory, "I live in Bergen. Sorry, I meant Oslo.")
    read_all(memory)
    assert [triple(each)[2] for each in memory.claims()] == ["Oslo"]
