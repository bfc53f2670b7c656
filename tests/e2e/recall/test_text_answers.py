"""Answers from text, with the real reader."""

import pytest

from doxa.models.runner import DEFAULT_READER_MODEL
from tests.support.agents import Agent
from tests.support.consolidating import consolidate
from tests.support.memory import Memory, said
from tests.support.with_models import NAMES, loaded

ANSWER = """text verdict basis confidence quotation { observationId span { start end } text }
    earlier { text } conflicts { id }"""
HITS = "id stale supersededBy { observationId text } outdatedSpans { start end } observation { text }"
FOLLOWERS = "How many followers do I have?"


@pytest.fixture(scope="module")
def service(database, runner):
    with loaded(database, runner, NAMES._replace(reader=DEFAULT_READER_MODEL)) as service:
        service.reader.wait_for_model(600)
        assert not service.reader.trouble
        yield service


@pytest.fixture
def memory(database, service):
    return Memory(database, service=service)


def say(memory, date, text, *claims, speaker="user"):
    turn = {"text": text, "speaker": speaker, "observedAt": date, "session": date, "claims": list(claims)}
    return memory.record(observations=[turn], select="observations { id }")["observations"][0]["id"]


def ask(memory, question, **arguments):
    return memory.recall(
        question, f"answer {{ {ANSWER} }} hits {{ {HITS} }} prompt {{ text }} degradedReason", **arguments
    )


def first_sentence(found):
    return found["answer"]["text"].partition(". ")[0] if found["answer"]["verdict"] else None


def grow(memory):
    old = say(memory, "2024-01-10", "I have 500 followers now. My dog is called Rex.")
    new = say(memory, "2024-06-10", "Just checked, and I have 640 followers.")
    say(memory, "2024-07-01", "Well done! You have 9,000 followers.", speaker="assistant")
    return old, new


def test_the_latest_answer_is_current_and_the_earlier_one_points_to_it(memory):
    old, new = grow(memory)
    found = ask(memory, FOLLOWERS)
    answer, hits = found["answer"], {each["id"]: each for each in found["hits"]}
    assert (first_sentence(found), answer["verdict"], answer["basis"]) == ("640", "STATED", "TEXT")
    span = answer["quotation"]["span"]
    assert hits[new]["observation"]["text"][span["start"] : span["end"]] == "640"
    assert answer["earlier"] == [{"text": "500"}] and 0.5 < answer["confidence"] < 1
    assert list(hits).index(new) < list(hits).index(old) and not hits[new]["stale"]
    assert hits[old]["stale"] and hits[old]["supersededBy"] == {"observationId": new, "text": "640"}
    assert hits[old]["outdatedSpans"] == [{"start": 0, "end": len("I have 500 followers now.")}]
    assert "- [outdated; now: 640] 2024-01-10 user: I have 500" in found["prompt"]["text"]

    about_the_dog = ask(memory, "What is my dog called?")
    assert first_sentence(about_the_dog) == "Rex" and not any(each["stale"] for each in about_the_dog["hits"])


def test_a_question_about_the_past_gets_the_value_of_that_time(memory):
    grow(memory)
    for question in ("How many followers did I have at first?", "How many followers did I have in March 2024?"):
        assert first_sentence(ask(memory, question)) == "500"
    assert first_sentence(ask(memory, "How many followers did I have in 2019?")) is None
    assert first_sentence(ask(memory, FOLLOWERS, snapshot={"revision": 1})) == "500"


def test_what_adds_up_supersedes_nothing(memory):
    say(memory, "2024-01-10", "I went to two weddings in January.")
    say(memory, "2024-06-10", "I went to three weddings in June.")
    found = ask(memory, "How many weddings did I go to?")
    assert first_sentence(found) is None and [each["stale"] for each in found["hits"]] == [False, False]


def test_plans_other_people_and_withdrawn_or_erased_words_do_not_answer(memory):
    old, new = grow(memory)
    say(memory, "2024-08-01", "I hope to have 1000 followers by December.")
    say(memory, "2024-08-02", "My sister has 70 followers.")
    say(memory, "2024-08-03", "I have 12 followers.", speaker="Bo")
    assert first_sentence(ask(memory, "How many followers does Bo have?")) == "12"
    memory.mutate("withdraw", target={"observation": new})
    assert first_sentence(ask(memory, FOLLOWERS)) == "500"
    memory.mutate("erase", "revision", target={"observation": old})
    assert first_sentence(ask(memory, FOLLOWERS)) is None


def test_words_whose_claim_was_retracted_or_has_ended_do_not_answer(memory):
    say(memory, "2024-01-10", "I live in Oslo.", said("user", "livesIn", "Oslo"))
    (claim,) = memory.claims(select="id")
    assert ask(memory, "Where do I live?")["answer"]["basis"] == "CLAIMS"
    memory.mutate("end", claim=claim["id"], at="2024-05")
    assert first_sentence(ask(memory, "Where do I live?")) is None
    memory.mutate("retract", claim=claim["id"])
    assert first_sentence(ask(memory, "Where do I live?")) is None


def test_one_outdated_sentence_does_not_mark_the_rest_of_its_turn(memory):
    text = "I live in Oslo. I am allergic to walnuts."
    turn = say(memory, "2024-01-10", text, said("user", "livesIn", "Oslo", quote="I live in Oslo"))
    memory.record(said("user", "livesIn", "Rome", 2025))

    def hit(question):
        found = ask(memory, question)
        return next(each for each in found["hits"] if each["id"] == turn), found["prompt"]["text"]

    (about_home, _), (about_nuts, prompt) = hit("Where do I live?"), hit("What am I allergic to?")
    assert about_home["stale"] and not about_nuts["stale"]
    assert about_nuts["outdatedSpans"] == [{"start": 0, "end": 14}] and "[no longer true: I live in Oslo]" in prompt


def test_later_text_puts_a_claim_in_doubt_and_a_run_queues_that_once(memory):
    say(memory, "2024-01-10", "I work at Tarn Mill.", said("user", "worksAt", "Tarn Mill"))
    (claim,) = memory.claims(select="id")
    say(memory, "2024-09-02", "These days I work over at Dunmore Labs.")
    revision, found = memory.revision, ask(memory, "Where do I work?")
    assert (first_sentence(found), found["answer"]["verdict"]) == ("Dunmore Labs", "STATED")
    assert found["answer"]["conflicts"] == [claim] and memory.revision == revision
    assert "inDoubt" in Agent(memory).recall(query="Where do I work?")["claims"][0]

    for _ in range(2):
        ask(memory, "Where do I work?")
        consolidate(memory, "DOUBTS")
    (item,) = memory.queue("id summary")
    assert "Tarn Mill" in item["summary"] and "Dunmore Labs" in item["summary"]
    memory.mutate("reject", "revision", item=item["id"])
    assert ask(memory, "Where do I work?")["answer"]["verdict"] == "HELD"


@pytest.mark.parametrize("news", ["First week of work at the new place", "first week at the new place"])
def test_later_text_that_gives_no_sure_answer_leaves_a_claim_contested(memory, news):
    say(memory, "2024-01-10", "I work at Tarn Mill.", said("user", "worksAt", "Tarn Mill"))
    say(memory, "2024-01-11", "I live in Oslo.", said("user", "livesIn", "Oslo"))
    say(memory, "2024-09-02", f"{news}, Dunmore Labs.")
    answer = ask(memory, "Where do I work?")["answer"]
    assert answer["verdict"] in ("CONTESTED", "STATED") and "Dunmore Labs" in answer["text"] and answer["conflicts"]
    assert ask(memory, "Where do I live?")["answer"]["verdict"] == "HELD"


def test_who_retires_leaves_a_post_and_not_a_marriage(memory):
    say(memory, "2024-01-10", "I am married to Tom.", said("user", "marriedTo", "Tom"))
    say(memory, "2024-01-11", "I report to Odalys.", said("user", "reportsTo", "Odalys"))
    say(memory, "2024-09-02", "Tom retired, and we are happily married as ever.")
    say(memory, "2024-09-03", "Odalys retired, so who do I report to?")
    assert ask(memory, "Who am I married to?")["answer"]["verdict"] == "HELD"
    assert ask(memory, "Who do I report to?")["answer"]["verdict"] == "CONTESTED"


def test_one_more_liking_puts_no_other_in_doubt(memory):
    say(memory, "2024-01-10", "I like westerns.", said("user", "likes", "westerns"))
    say(memory, "2024-09-02", "The films that I like most are musicals.")
    answer = ask(memory, "What do I like most?")["answer"]
    assert not answer["conflicts"] and answer["verdict"] != "CONTESTED"


def test_a_later_turn_that_names_the_answer_silences_it_only_if_it_offers_another(memory):
    say(memory, "2024-01-10", "My dentist is Ola Berg. My dog is called Rex.")
    say(memory, "2024-05-10", "Ola went abroad, so Mina Holt does my teeth now.")
    say(memory, "2024-06-10", "Took Rex to the beach in Whitby.")
    assert first_sentence(ask(memory, "Who is my dentist?")) in (None, "Mina Holt")
    assert first_sentence(ask(memory, "What is my dog called?")) == "Rex"


def test_a_question_needs_no_apostrophe(memory):
    say(memory, "2024-01-10", "My dog is called Rex.")
    assert first_sentence(ask(memory, "whats my dog called")) == "Rex"


def test_with_no_answer_the_last_word_on_the_subject_comes_first(memory):
    old = say(memory, "2024-01-10", "I have not yet finished The Nightingale, the novel that I am reading.")
    new = say(memory, "2024-06-10", "Finished The Nightingale at last, and what a sad ending it has after all that.")
    hits = ask(memory, "Have I finished reading the novel The Nightingale?")["hits"]
    assert [(each["id"], each["stale"]) for each in hits] == [(new, False), (old, False)]


def test_reading_can_be_turned_off_and_a_missing_model_is_reported(database, runner, memory, tmp_path):
    grow(memory)
    plain = ask(memory, FOLLOWERS, read=False)
    assert (first_sentence(plain), plain["degradedReason"]) == (None, None)
    assert not any(each["stale"] for each in plain["hits"])
    with loaded(database, runner, NAMES._replace(reader=str(tmp_path))) as without:
        without.reader.wait_for_model(60)
        found = ask(Memory(database, memory.space, service=without), FOLLOWERS)
    assert found["hits"] and first_sentence(found) is None and "could not be loaded" in found["degradedReason"]


def test_what_an_edit_took_out_of_a_document_answers_nothing(memory):
    part = say(memory, "2024-01-10", "# Ada Quill\n\nHer boat is called Marigold.", speaker=None)
    assert ask(memory, "What is Ada's boat called?")["answer"]["quotation"]["text"] == "Marigold"
    memory.mutate("importObservations", "stale", name="a.md", fingerprint="1", rows=[], last=True, removed=[part])
    assert ask(memory, "What is Ada's boat called?")["answer"]["quotation"] is None


def test_a_doubt_that_consolidation_has_found_contests_the_answer_before_it_is_reviewed(memory):
    def verdict(**arguments):
        return ask(memory, "Do I work at Tarn Mill?", **arguments)["answer"]["verdict"]

    say(memory, "2024-01-10", "I work at Tarn Mill.", said("user", "worksAt", "Tarn Mill"))
    say(memory, "2024-09-02", "I retired.")
    assert verdict() == "HELD"
    consolidate(memory, "CONTRADICTIONS")
    assert verdict() == "CONTESTED" and verdict(where={"session": "2024-01-10"}) == "HELD"
    memory.mutate("reject", "revision", item=memory.queue()[0]["id"])
    assert verdict() == "HELD"


def test_a_time_that_counts_from_when_it_was_said_comes_with_that_day(memory):
    say(memory, "2023-07-12", "So much has happened. I went to a pottery conference two days ago and it was special.")
    assert (
        first_sentence(ask(memory, "When did I go to the pottery conference?"))
        == "two days ago, counted from 2023-07-12"
    )
