"""Claims that later text has outdated. The texts are fiction, and a stand-in judges entailment."""

import pytest

from tests.support.consolidating import consolidate, fates
from tests.support.memory import said


@pytest.fixture
def judged(memory, monkeypatch):
    """The pairs that the model was asked about. It agrees with any that speak of selling."""
    asked, models = [], memory.service.local_models

    def entailments(_, pairs):
        asked.extend(pairs)
        return [0.99 if "sold" in premise else 0.001 for premise, _ in pairs]

    monkeypatch.setattr(models, "model", "any")
    monkeypatch.setattr(models.runner, "entailments", entailments)
    return asked


def say(memory, date, text, *claims, speaker="user", **more):
    turn = {"text": text, "speaker": speaker, "observedAt": date, "claims": list(claims), **more}
    return memory.record(observations=[turn], select="observations { id }")["observations"][0]["id"]


def employed(memory, date="2024-01-10"):
    say(memory, date, "I work at Tarn Mill.", said("user", "worksAt", "Tarn Mill"))


def driving(memory):
    say(memory, "2024-01-10", "I drive a Civic.", said("user", "hasVehicle", "Civic"))


def proposed(memory):
    return fates(consolidate(memory, "CONTRADICTIONS"))


def may_have_changed(memory, **arguments):
    return "may have changed" in memory.read("profile", "text", **arguments)["text"]


@pytest.mark.parametrize("news", ["first week at the new place, Dunmore Labs", "I retired.", "I retired in August."])
def test_an_announcement_needs_no_model_and_a_claim_is_put_in_doubt_once(memory, news):
    employed(memory)
    assert not proposed(memory)
    say(memory, "2024-09-02", news)
    assert proposed(memory) == {"QUEUED": 1} and may_have_changed(memory)
    say(memory, "2024-09-03", "I quit my job.")
    assert not proposed(memory)
    (item,) = memory.queue("summary")
    assert "Tarn Mill" in item["summary"] and news in item["summary"]


@pytest.mark.parametrize("read", [True, False])
def test_a_doubt_that_has_been_raised_counts_with_no_reader(memory, read):
    def verdict():
        return memory.recall("Where do I work?", "answer { verdict }", read=read)["answer"]["verdict"]

    employed(memory)
    say(memory, "2024-09-02", "I retired.")
    assert verdict() == "HELD" and proposed(memory) == {"QUEUED": 1}
    assert verdict() == "CONTESTED"


def test_a_claim_that_is_stored_after_the_text_is_found_too(memory):
    say(memory, "2024-09-02", "I retired.")
    assert not proposed(memory)
    employed(memory)
    assert proposed(memory) == {"QUEUED": 1}


def test_only_the_subjects_own_later_words_count(memory):
    memory.mutate("setTrust", source="blog", untrusted=True)
    employed(memory)
    say(memory, "2024-02-01", "I got laid off.")
    employed(memory, "2024-03-01")
    say(memory, "2024-09-02", "I retired.", speaker="Bo")
    say(memory, "2024-09-02", "I retired.", speaker="assistant")
    say(memory, "2024-09-02", "I retired.", source="blog")
    for text in ("My sister retired.", "I wish I retired.", "I retired to bed.", 'He wrote: "I retired."'):
        say(memory, "2024-09-03", text)
    assert not proposed(memory)


def test_the_model_reads_only_what_names_a_value_and_may_end_it(memory, judged, monkeypatch):
    driving(memory)
    say(memory, "2024-02-01", "The Civic is a fine car.")
    say(memory, "2024-02-02", "I sold my bike.")
    assert not proposed(memory) and not judged
    say(memory, "2024-03-01", "I dropped the Civic at the garage.")
    assert not proposed(memory)
    assert [each for _, each in judged] == ["I no longer own a Civic.", "I no longer drive a Civic."]
    assert not proposed(memory) and len(judged) == 2

    monkeypatch.setattr("doxa.consolidation.contradictions.CHECKS", 0)
    say(memory, "2024-04-01", "I sold the Civic.")
    assert consolidate(memory, "CONTRADICTIONS")["steps"][0]["notes"] == ["The model judged only 0 of 1 passages."]


@pytest.mark.parametrize("way", ["reject", "withdraw", "erase", "restate", "distrust", "roll back"])
def test_the_profile_shows_a_waiting_doubt_until_its_ground_is_gone(memory, judged, way):
    driving(memory)
    turn = say(memory, "2024-04-01", "Well, I sold the Civic.", source="chat")
    assert not may_have_changed(memory)
    run = consolidate(memory, "CONTRADICTIONS")
    assert may_have_changed(memory) and not may_have_changed(memory, at="2024-03-01")
    {
        "reject": lambda: memory.mutate("reject", "revision", item=memory.queue()[0]["id"]),
        "withdraw": lambda: memory.mutate("withdraw", target={"observation": turn}),
        "erase": lambda: memory.mutate("erase", "revision", target={"observation": turn}),
        "restate": lambda: say(memory, "2024-05-01", "I drive a Civic.", said("user", "hasVehicle", "Civic")),
        "distrust": lambda: memory.mutate("setTrust", source="chat", untrusted=True),
        "roll back": lambda: memory.mutate("rollBackRun", run=run["id"]),
    }[way]()
    assert not may_have_changed(memory) and "QUEUED" not in proposed(memory)
    assert ("sold the Civic" in memory.stored()) == (way != "erase")
