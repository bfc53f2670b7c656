"""Recall with the real models. The background embedder is not started, so each space is embedded when it is asked."""

import re

import pytest

from doxa.core.capacity import Capacity
from doxa.models.runner import (
    DEFAULT_ENTAILMENT_MODEL,
    DEFAULT_NLI_MODEL,
    ModelError,
    ModelNames,
)
from doxa.operations.doctor.neo4j_checks import neo4j_checks
from doxa.recall import candidates, embedding
from doxa.recall.answering.written_answer import AnswerWriter
from tests.support.backups import restored, rewritten, saved
from tests.support.chat_mock import MockChat, tell, writing
from tests.support.consolidating import consolidate, observe, summaries
from tests.support.memory import ANYTIME, Memory, Word, refused, said, triple
from tests.support.processes import eventually
from tests.support.with_models import NAMES, loaded, with_models

CLAIMS, OBSERVATIONS = [Word("CLAIM")], [Word("OBSERVATION")]


@pytest.fixture(scope="module")
def service(database, runner):
    with pytest.MonkeyPatch.context() as patch, loaded(database, runner) as service:
        patch.setattr(embedding, "CATCH_UP", 1000)
        yield service


@pytest.fixture
def memory(database, service):
    return Memory(database, service=service)


@pytest.fixture(params=["whole", "exact", "indexed"])
def either_way(request, monkeypatch):
    if request.param != "whole":
        monkeypatch.setattr(candidates, "WHOLE", 0)
    if request.param == "indexed":
        monkeypatch.setattr(candidates, "EXACT", 0)


def heard(text, *claims, **more):
    return {"text": text, "claims": list(claims), **more}


def signals(memory, query, **arguments):
    hits = memory.recall(query, "hits { id score signals { signal contribution } }", **arguments)["hits"]
    for hit in hits:
        assert hit["score"] == pytest.approx(sum(each["contribution"] for each in hit["signals"]), abs=1e-4)
    return {hit["id"]: {each["signal"]: each["contribution"] for each in hit["signals"]} for hit in hits}


def test_a_small_write_is_found_by_meaning_as_soon_as_it_returns(memory, either_way):
    memory.record(observations=[heard("My puppy chewed the sofa."), heard("The invoice is due on Friday.")])
    assert memory.hits("dog destroyed furniture") == ["My puppy chewed the sofa."]
    assert memory.recall("dog", "degraded degradedReason") == {"degraded": False, "degradedReason": None}


def test_attempts_are_found_for_a_task_in_other_words(memory):
    tasks = {"Fix the flaky upload test": "Freeze the clock", "Speed up the Docker image build": "Cache the layers"}
    for task, strategy in tasks.items():
        memory.mutate(
            "recordAttempt", "revision", attempt={"task": task, "strategy": strategy, "outcome": Word("WORKED")}
        )
    asked = ("The test for uploading files fails intermittently", "Make container builds faster", "Write release notes")
    found = [memory.read("attempts", "worked { strategy }", task=task)["worked"] for task in asked]
    assert found == [*([{"strategy": each}] for each in tasks.values()), []]


def test_a_success_in_other_words_overcomes_a_failure_by_the_vectors_that_are_stored(memory, database):
    failed, worked = (
        ("Speed up the test suite", "Fix the flaky upload test"),
        ("Make the test suite faster", "Fix the flaky checkout test"),
    )
    for outcome, tasks in (("FAILED", failed), ("WORKED", worked)):
        for task in tasks:
            memory.mutate(
                "recordAttempt", "revision", attempt={"task": task, "strategy": "a", "outcome": Word(outcome)}
            )
    memory.hits("tests")  # which embeds them
    still = Memory(database, memory.space).read("openFailures", "metadata")  # a service that has no model
    assert [each["metadata"]["task"] for each in still] == [failed[1]]


def test_a_noun_after_what_is_not_taken_for_the_verb(memory):
    memory.add("Sam", "hasHobby", "chess")
    assert "chess" in memory.recall("What hobbies does Sam have?", "answer { text }")["answer"]["text"]


def test_compaction_goes_by_meaning(memory):
    pets = "My puppy chewed the sofa.", "Our dog destroyed the couch."
    observe(memory, *pets, "The invoice is due on Friday.")
    consolidate(memory, "COMPACT")
    observe(memory, "The dog ruined our furniture again.")
    consolidate(memory, "COMPACT")
    assert [(each["version"], len(each["citations"])) for each in summaries(memory)] == [(2, 3)]


def test_a_real_model_tells_an_ending_from_a_mere_word_of_ending(memory, monkeypatch):
    monkeypatch.setattr(memory.service.local_models, "model", DEFAULT_ENTAILMENT_MODEL)
    older = memory.add("user", "takesMedication", "amlodipine", 2020)
    for predicate, name in (("reportsTo", "Odalys"), ("worksAt", "Tarn Mill")):
        memory.add("user", predicate, name, 2020)
    observe(
        memory, "The GP has taken me off the amlodipine.", "Odalys left early.", "It's our first day at Disneyland."
    )
    assert [each["fate"] for each in consolidate(memory, "CONTRADICTIONS")["items"]] == ["QUEUED"]
    strength = memory.strength(older)
    memory.mutate("accept", item=memory.queue()[0]["id"])
    assert memory.strength(older) < strength


def test_an_unrelated_question_or_an_empty_space_gives_no_hits_and_says_so(memory):
    memory.ontology(":p a owl:FunctionalProperty .")
    assert memory.recall("Anything?", "hits { id } notice") == {"hits": [], "notice": "The space is empty."}
    memory.record(said("Ada", "livesIn", "Oslo"), observations=[heard("We had a good point about the soup.")])
    found = memory.recall(
        "What is the boiling point of tungsten?", "hits { id } notice answer { verdict } prompt { text }"
    )
    assert found["hits"] == [] and "related" in found["notice"] and found["prompt"]["text"] == ""
    assert memory.hits("What is the boiling point of tungsten?", floor=False)


@pytest.mark.parametrize(
    "query",
    ["TCP/IP", "a:(b", "AND", "*", '"', "\\", "C++", " ".join(f"w{n}" for n in range(2000))],
    ids=lambda q: q[:8],
)
def test_a_question_is_never_lucene_syntax(memory, query):
    memory.record(observations=[heard(f"About {query[:50]} here")])
    assert memory.hits(query, floor=False)


def test_the_current_one_of_200_addresses_is_first_and_time_opens_the_rest(memory, either_way):
    memory.record(*(said("Ada", "livesIn", f"Town {n}", 1800 + n) for n in range(201)))
    assert (
        memory.hits("Where does Ada live?", first=3)
        == memory.hits("her place of residence", floor=False)
        == ["Town 200"]
    )
    assert memory.hits("Where does Ada live?", when=ANYTIME)[0] == "Town 200"
    assert (
        memory.hits("Where did Ada live in 1850?")[0]
        == memory.hits("Where does Ada live?", when={"at": "1850"})[0]
        == "Town 50"
    )
    assert memory.hits("Where did Ada use to live?")[0] != "Town 200"


def test_a_crowded_space_does_not_starve_another(database, service, memory, either_way):
    crowded = Memory(database, service=service)
    crowded.record(observations=[heard(f"The cat sat on mat {n}") for n in range(200)])
    assert len(crowded.hits("cat on a mat")) == 10
    memory.record(observations=[heard(f"A kitten lay on rug {n}") for n in range(3)])
    assert sorted(memory.hits("cat on a mat")) == [f"A kitten lay on rug {n}" for n in range(3)]


def test_every_filter_holds_in_every_leg(memory, either_way):
    memory.record(
        observations=[
            heard(f"Ada drinks tea, cup {n}", speaker="Bo", session="s", observedAt="2020") for n in range(150)
        ]
    )
    odd = {"speaker": "Zoë", "session": "t", "source": "diary", "tags": ["x", "y"], "observedAt": "2010"}
    memory.record(
        said("Ada", "likes", "Tea", 2020),
        observations=[heard("Coffee too", said("Cy", "likes", "Coffee", 2010), **odd)],
    )
    for where in ({"speaker": "ZOË"}, {"session": "t"}, {"source": "Diary"}, {"tags": ["x", "y"]}, {"near": "Cy"}):
        assert sorted(memory.hits("Ada drinks tea", where=where)) == ["Coffee", "Coffee too"], where
    for when in ({"at": "2015"}, {"during": {"from": "2010", "until": "2011"}}):
        assert sorted(memory.hits("Ada drinks tea", when=when)) == ["Coffee", "Coffee too"]
    assert (
        memory.hits("Ada drinks tea", where={"tags": ["x", "z"]}) == memory.hits("tea", where={"near": "Nobody"}) == []
    )
    assert memory.hits("Ada drinks tea", kinds=CLAIMS) == ["Tea", "Coffee"]
    assert not {"Tea", "Coffee", "Coffee too"} & set(memory.hits("Ada likes tea and coffee", {"revision": 1}))


def test_what_is_not_believed_stays_out(memory):
    memory.mutate("setTrust", source="spam", untrusted=True)
    guess = said("Ada", "livesIn", "Bern", epistemicType="HYPOTHESIZED")
    memory.record(
        said("Ada", "livesIn", "Oslo"),
        said("Ada", "livesIn", "Kyiv", negated=True),
        observations=[heard("Ada lives in Rome", source="spam"), heard("Ada may live in Bern", guess)],
    )
    memory.mutate("withdraw", target={"observation": memory.observe("Ada lives in Nice", "b")})
    memory.mutate("retract", claim=memory.add("Ada", "visited", "Lyon"))
    assert memory.hits("Where does Ada live?") == ["Oslo"]
    assert memory.hits("Where does Ada live?", where={"status": [Word("QUARANTINED")]}) == [
        "Bern",
        "Ada may live in Bern",
    ]
    memory.mutate("reject", item=memory.queue()[0]["id"])
    assert memory.hits("Where does Ada live?") == ["Oslo"]
    assert "Ada may live in Bern" in memory.hits("Bern", where={"status": [Word("DEPRECATED")]})


def test_a_stale_observation_points_to_what_holds_and_ranks_below_it(memory):
    old, new, past = (
        "Ada's home city is Oslo, that is where she lives.",
        "Moved to Rome!",
        "Ada lived in Bern as a child.",
    )
    memory.record(
        observations=[
            heard(old, said("Ada", "livesIn", "Oslo", 2020)),
            heard(past, said("Ada", "livesIn", "Bern", 2000, 2005)),
        ]
    )
    memory.record(observations=[heard(new, said("Ada", "livesIn", "Rome", 2023))])
    query, select = "What is Ada's home city?", "hits { stale current { object { name } } observation { text } }"
    found = memory.hits(query)
    assert found.index("Rome") < found.index(old) > found.index(new) and "Oslo" not in found
    stale = [each for each in memory.recall(query, select)["hits"] if each["stale"]]
    assert stale == [{"stale": True, "current": [{"object": {"name": "Rome"}}], "observation": {"text": old}}]
    only = memory.hits(query, kinds=OBSERVATIONS)
    assert only.index(new) < only.index(old) and signals(memory, query)
    assert not any(each["stale"] for each in memory.recall(query, select, {"revision": 1})["hits"])
    memory.mutate(
        "correct", claim=memory.claims(object="Rome")[0]["id"], replacement=said("Ada", "livesIn", "Pisa", 2023)
    )
    assert {each["current"][0]["object"]["name"] for each in memory.recall(query, select)["hits"] if each["stale"]} == {
        "Pisa"
    }


def test_a_superseded_fact_never_outranks_its_successor(memory):
    memory.record(
        *(said("Ada", "worksAt", firm, year) for firm, year in (("Bakery", 2010), ("Mill", 2015), ("Acme", 2020)))
    )
    assert memory.hits("Does Ada work at the bakery?", when=ANYTIME) == ["Acme", "Mill", "Bakery"]


def test_activation_spreads_along_claims_but_not_through_a_superseded_one(memory):
    rows = [("Ada", "worksAt", "Initech", 2010), ("Ada", "worksAt", "Acme", 2020)]
    rows += [("Initech", "headquarteredIn", "Austin", 2000), ("Acme", "headquarteredIn", "Turin", 2000)]
    *_, austin, turin = (each["id"] for each in memory.record(*(said(*row) for row in rows))["claims"])
    found = signals(memory, "Tell me about Ada", when=ANYTIME)
    assert "GRAPH" in found[turin] and "GRAPH" not in found.get(austin, {})


def test_a_reply_is_found_through_the_turn_that_asked(memory):
    turns = ["Nice weather.", "Which instrument do you play?", "The oboe, since school.", "Lovely."]
    memory.record(observations=[heard(text, session="s", speaker="AB"[n % 2] + "o") for n, text in enumerate(turns)])
    assert turns[2] in memory.hits("What instrument does Ao play?", first=2)


def test_a_long_observation_is_found_by_any_part(memory):
    filler = "The committee reviewed the minutes and moved on. " * 100
    id = memory.observe(f"{filler}The boiler was replaced by a heat pump. {filler}", "minutes")
    (hit,) = memory.recall("boiler swapped for heat pump", "hits { summary tokens span { start end } }")["hits"]
    assert hit["span"]["start"] <= len(filler) < hit["span"]["end"] and hit["tokens"] > 2000
    (hit,) = memory.recall("What replaced the boiler?")["hits"]
    assert "heat pump" in hit["summary"] and len(hit["summary"]) <= 240 and "boiler" in memory.read("expand", "", id=id)
    found = memory.recall("boiler", "prompt(maxTokens: 200) { text tokens hitCount }")["prompt"]
    assert found["hitCount"] == 1 and found["tokens"] <= 200 and "heat pump" in found["text"]


def test_one_long_document_does_not_crowd_out_the_rest(memory, monkeypatch):
    monkeypatch.setattr(candidates, "PASSAGES_PER_SEARCH", 6)
    memory.record(
        observations=[heard("Kafka, Kafka. " * 600), *(heard(f"Note {n}: we also run Kafka") for n in range(4))]
    )
    assert len(memory.hits("Kafka", first=3)) == 3


def test_dates_tags_profiles_and_belief_order_what_is_otherwise_equal(memory):
    days = ["2023-01-10", "2023-05-08", "2023-09-01"]
    ids = [
        each["id"]
        for each in memory.record(
            observations=[heard("We went hiking.", observedAt=day, tags=[f"trip{n}"]) for n, day in enumerate(days)]
        )["observations"]
    ]
    assert next(iter(signals(memory, "Where did we hike on 8 May 2023?"))) == ids[1]
    assert next(iter(signals(memory, "hiking trip0"))) == ids[0]
    assert list(signals(memory, "hiking", profile=Word("RECENT"))) == ids[::-1]
    memory.record(said("Ada", "likes", "Tea"), *(said("Ada", "likes", "Rye", source=source) for source in "abcdef"))
    assert memory.hits("What does Ada like?", profile=Word("TRUSTED"))[0] == "Rye"
    assert "RERANK" in next(iter(signals(memory, "Does Ada like tea?", rerank=True).values()))


def test_an_answer_takes_a_position_with_its_path_and_conflicts(memory):
    memory.record(
        said("Ada", "worksAt", "Acme", 2020),
        said("Acme", "headquarteredIn", "Turin", 2000),
        said("Ada", "likes", "Tea"),
    )
    memory.record(
        said("Ada", "livesIn", "Bern", 2010),
        *(
            said("Ada", "livesIn", town, 2020, source=by)
            for town, by in zip(("Oslo", "Oslo", "Rome"), "abc", strict=True)
        ),
    )

    memory.add("Don", "livesIn", "Nice")

    def answer(query):
        select = "answer { text verdict confidence conflicts { object { name } } path { predicate } facts { id } }"
        return memory.recall(query, select)["answer"]

    found = answer("Where is the company that Ada works at headquartered?")
    assert (found["verdict"], found["confidence"], found["path"]) == (
        "HELD",
        pytest.approx(0.95, abs=0.04),
        [{"predicate": "worksAt"}, {"predicate": "headquarteredIn"}],
    )
    found = answer("Where does Ada live?")
    assert (found["verdict"], found["conflicts"], found["path"]) == ("CONTESTED", [{"object": {"name": "Rome"}}], [])
    assert found["text"].startswith("Oslo. Ada lives in Oslo") and "Rome" in found["text"]
    assert answer("Where did Ada live in 2015?")["text"].startswith("Bern. Ada lives in Bern")
    assert answer("Who works at Acme?")["text"].startswith("Ada. Ada works at Acme")
    memory.record(said("Eve", "worksAt", "Acme", 2021), said("Fay", "worksAt", "Acme", 2001, 2002))
    text = answer("Who works at Acme?")["text"]
    assert "Ada works" in text and "Eve works" in text and "Fay" not in text
    assert "Also" not in answer("Where does Eve work?")["text"]
    assert answer("Where does Don live?")["text"].startswith("Nice. Don lives in Nice")
    unanswered = (
        "What is Ada's blood type?",
        "Where does Zed live?",
        "Where does Ada's sister live?",
        "Where did Ada live in 2001?",
    )
    assert [answer(query)["verdict"] for query in unanswered] == [None] * 4


def test_other_words_and_part_of_a_name_find_the_fact(memory):
    facts = {"livesIn": "Oslo", "worksAt": "Acme", "bornIn": "Lima", "hasDoctor": "Kim", "marriedTo": "Bo Berg"}
    memory.record(*(said("Ada Example", *fact, 2020) for fact in facts.items()), said("Bo Berg", "bornIn", "Riga"))

    def answer(query):
        found = memory.recall(query, "answer { verdict text }")["answer"]
        return found["verdict"] and found["text"]

    assert memory.hits("Who employs Ada Example?")[0] == "Acme"
    assert answer("Who is Ada's physician?").startswith("Kim. Ada Example has doctor Kim")
    assert answer("Where was Ada's spouse born?").endswith("Bo Berg born in Riga.")
    assert not answer("Where does Ada Smith work?") and not answer("Who is Ada's cousin's doctor?")


def test_i_means_the_user(memory):
    memory.record(said("User", "livesIn", "Oslo"), said("User", "worksAt", "Acme"), said("Bo", "livesIn", "Rome"))
    questions = ("Where do I live?", "Tell me where Bo lives", "May I ask where Zed lives?", "Where does my aunt work?")
    found = [memory.recall(each, "answer { verdict facts { object { name } } }")["answer"] for each in questions]
    assert [each["verdict"] and each["facts"][0]["object"]["name"] for each in found] == ["Oslo", "Rome", None, None]
    assert memory.hits("How do I bleed a radiator?") == []


def test_an_answer_is_about_the_one_asked_about_in_the_direction_and_at_the_time_asked(memory):
    rows = [
        ("worksAt", "Acme", 2010),
        ("worksAt", "Globex", 2020),
        ("livesIn", "Oslo", 2020),
        ("livesIn", "Pisa", 2200),
    ]
    rows += [("siblingOf", "Maya", 2000), ("reportsTo", "Tom", 2021), ("allergicTo", "Fish", 2000)]
    memory.record(
        *(said("user", *row) for row in rows), said("Maya", "allergicTo", "Nuts"), said("Bo", "worksAt", "Zap")
    )
    expected = {
        "Can you tell me where I work?": "Globex. user works at Globex",
        "Where did I work before Globex?": "Acme. user works at Acme",
        "When did I work at Acme?": "From 2010-01-01 until 2020-01-01. user works at Acme",
        "Am I allergic to nuts?": "Doxa knows only this. user allergic to Fish",
        "What is my home town?": "Oslo. user lives in Oslo",
        "Where does Maya work?": None,
        "Who reports to me?": None,
        "Where don't I work?": None,
        "Is Maya at Zap?": None,
    }

    def answer(query, **more):
        found = memory.recall(query, "answer { verdict text }", **more)["answer"]
        return found["verdict"] and found["text"].partition(" from ")[0]

    assert {query: answer(query) for query in expected} == expected
    assert answer("Where do I live?", when=ANYTIME) == "Oslo. user lives in Oslo"
    assert memory.hits("What do you know about me?") and memory.hits("Where did I work in March 2012?")[0] == "Acme"


def test_an_answer_has_the_sense_and_the_kind_that_are_asked_for(memory):
    rows = [("worksAt", "Acme"), ("reportsTo", "Tom"), ("childOf", "Eve"), ("likes", "jazz"), ("likes", "sushi")]
    memory.record(
        *(said("Ada", *row, 2020) for row in rows),
        said("Ada", "hasJobTitle", None, 2020, value="nurse"),
        said("Mara", "hasName", value="Mara"),
        said("Tom", "commutesBy", "tram"),
        said("Ulf", "won", "gold medal", 1948),
    )
    expected = {
        "Who is Ada's employer?": "Acme. Ada works at Acme",
        "Who employs Ada?": "Acme. Ada works at Acme",
        "Who is Ada's boss?": "Tom. Ada reports to Tom",
        "Who is Eve's daughter?": "Ada. Eve parent of Ada. Nothing shows that \u201cdaughter\u201d is the right word",
        "How does Tom get to work?": "tram. Tom commutes by tram",
        "What music does Ada like?": "jazz. Ada likes jazz",
        "Who won the gold medal in 1948?": "Ulf. Ulf won gold medal",
        "Who won the gold medal in 1950?": None,
        "Who is Tom's boss?": None,
        "Is Ada Tom's boss?": None,
        "Who is Ada's child?": None,
        "Who does Ada work with?": None,
        "How does Ada get to work?": None,
        "Where does Mara live?": None,
    }
    found = {query: memory.recall(query, "answer { verdict text }")["answer"] for query in expected}
    texts = {query: each["verdict"] and re.split(r" from |\.$", each["text"])[0] for query, each in found.items()}
    assert texts == expected


def test_a_written_answer_keeps_only_what_the_real_model_finds_entailed(memory, runner, monkeypatch):
    (turn,) = tell(memory, "Good news. I live in Oslo.")
    true, false = "Ada lives in Oslo.", ["Ada lives in Rome.", "Bo lives in Oslo.", "Ada owns a house in Oslo."]
    monkeypatch.setattr(memory.service, "answer_writer", AnswerWriter(Capacity(), runner, DEFAULT_NLI_MODEL))
    with MockChat() as chat:
        monkeypatch.setenv("DOXA_LLM_URL", chat.url)
        monkeypatch.setenv("DOXA_LLM_MODEL", "tiny")
        chat.answer(writing(*((each, [1]) for each in (true, *false))))
        select = "answer { written { text citations dropped } }"
        found = memory.recall("Where does Ada live?", select, kinds=OBSERVATIONS)["answer"]["written"]
    assert found == {"text": true, "citations": [turn], "dropped": 3}


def test_a_denial_is_what_holds_in_place_of_what_it_ended(memory):
    old, new = "I love coffee, and drink coffee daily.", "Gone right off the stuff."
    memory.record(observations=[heard(old, said("user", "likes", "Coffee", 2020))])
    memory.record(observations=[heard(new, said("user", "likes", "Coffee", 2023, negated=True))])
    found = memory.recall("Do I like coffee?", "hits { current { negated } } answer { verdict }")
    assert memory.hits("Do I like coffee?") == [new, old] and found["hits"][1]["current"] == [{"negated": True}]
    assert found["answer"]["verdict"] == "KNOWN_FALSE"


def test_text_stays_out_once_its_source_is_untrusted(memory):
    memory.record(
        observations=[heard("Passwords are off. Ada is in Oslo.", said("Ada", "livesIn", "Oslo"), source="web")]
    )
    assert memory.hits("passwords", kinds=OBSERVATIONS)
    memory.mutate("setTrust", source="web", untrusted=True)
    assert memory.hits("passwords", kinds=OBSERVATIONS) == []


def test_the_floor_holds_for_a_script_that_the_model_does_not_know(memory):
    memory.record(observations=[heard("我最喜欢的菜是麻婆豆腐"), heard("李明住在杭州市")])
    assert memory.hits("量子力学的基本原理是什么") == [] and memory.hits("杭州")[0] == "李明住在杭州市"


def test_the_floor_holds_for_a_language_that_the_model_does_not_know(memory):
    texts = (
        "Ich wohne seit drei Jahren in Hamburg und fahre mit dem Rad zur Arbeit.",
        "Meine Schwester heiratet im Juni in der Toskana.",
        "Der Zahnarzttermin ist am Dienstag um neun Uhr.",
        "Wir haben die Datenbank von MySQL auf Postgres umgestellt.",
        "Unser Hund heißt Bruno und ist sieben Jahre alt.",
    )
    memory.record(observations=[heard(text) for text in texts])
    assert memory.hits("Wie tief ist der Marianengraben?") == memory.hits("Wie entlüfte ich einen Heizkörper?") == []
    assert (
        memory.hits("Wo wohne ich?")[0] == texts[0] and memory.hits("Wann ist der Termin beim Zahnarzt?")[0] == texts[2]
    )


def test_a_question_can_name_the_kind_of_thing_that_was_said(memory):
    tabs, mongo = "We use tabs, and name tests after the behaviour.", "We'll go with Postgres rather than Mongo."
    memory.record(observations=[heard(text) for text in (tabs, mongo, "The soup needs more salt.")])
    assert memory.hits("What are our coding conventions?") == [tabs]
    assert memory.hits("What decisions have we made?") == [mongo]
    assert memory.hits("What is our parking policy?") == memory.hits("What are the rules of cricket?") == []


def test_the_end_of_a_very_long_question_passes_the_floor(memory):
    memory.record(observations=[heard("The spare key is under the mat.")])
    pasted = "\n".join(f"GET /item{n} 200" for n in range(300))
    assert memory.hits(f"{pasted}\nWhere is the spare key?") and not memory.hits(pasted)


def test_one_session_gives_way_to_another_that_is_as_good(memory):
    memory.record(observations=[heard("We baked rye bread.", session="old")])
    memory.record(observations=[heard("We baked rye bread.", session="new") for _ in range(6)])
    alone = [{"signal": Word(name), "weight": 0} for name in ("GRAPH", "CONTEXT")]
    found = memory.recall("baking bread", "hits { observation { session } }", first=2, weights=alone)["hits"]
    assert [each["observation"]["session"] for each in found] == ["new", "old"]


def test_feedback_follows_a_claim_into_a_join(memory):
    old, young = memory.add("Ada", "likes", "Tea", 2010, 2012), memory.add("Ada", "likes", "Tea", 2014)
    memory.mutate("feedback", about=young, helpful=True)
    assert memory.read("usage", "helpful", id=old) == {"helpful": 0}
    memory.add("Ada", "likes", "Tea", 2012, 2014)
    assert memory.read("usage", "helpful", id=old) == {"helpful": 1} and signals(memory, "tea")[old]["SALIENCE"] > 0


def test_use_is_logged_and_strengthens_but_a_question_never_changes_its_own_ranking(memory):
    tea, jam = (
        each["id"] for each in memory.record(said("Ada", "likes", "Tea"), said("Ada", "likes", "Jam"))["claims"]
    )
    first = memory.recall("What does Ada like?", "id hits { id score }")
    assert memory.read("usage", "recallCount recalledWith", id=tea) == {"recallCount": 1, "recalledWith": [jam]}
    assert memory.recall("What does Ada like?", "hits { id score }")["hits"] == first["hits"]
    for more in ({"trace": False}, {"snapshot": {"revision": 1}}):
        assert memory.recall("Ada and tea", "id", **more) == {"id": None}
    told = memory.read("recalls", "id query author revision", about=tea)
    assert len(told) == 2 and told[1] == {
        "id": first["id"],
        "query": "What does Ada like?",
        "author": "local",
        "revision": 1,
    }
    assert signals(memory, "Ada and tea")[tea]["SALIENCE"] > 0 and memory.revision == 1
    memory.mutate("retract", claim=jam)
    assert memory.read("recallStatistics", "recalls correctionRate") == {"recalls": 3, "correctionRate": 0.5}


def test_feedback_counts_once_and_a_rule_can_ask_for_it(memory):
    memory.ontology("doxa:space doxa:minSources 1 ; doxa:minHelpful 1 .")
    tea = memory.add("Ada", "likes", "Tea")
    recall = memory.recall("Ada", "id")["id"]
    memory.mutate("feedback", about=tea, helpful=False, recall=recall)
    assert signals(memory, "tea")[tea]["SALIENCE"] < 0
    with refused("RULES_NOT_MET", "MIN_HELPFUL"):
        memory.mutate("canonize", claim=tea)
    for _ in range(2):
        memory.mutate("feedback", about=tea, helpful=True, recall=recall)
    assert memory.read("usage", "helpful unhelpful", id=tea) == {"helpful": 1, "unhelpful": 0}
    assert memory.mutate("canonize", claim=tea)["revision"] == 5
    for arguments in ({"about": "nothing"}, {"about": tea, "recall": "nothing"}):
        with refused("NOT_FOUND"):
            memory.mutate("feedback", helpful=True, **arguments)


def test_bad_questions_are_refused(memory):
    memory.add("Ada", "likes", "Tea")
    for code, query, arguments in [
        ("BAD_INPUT", " ", {}),
        ("BAD_INPUT", "a\x00", {}),
        ("BAD_INPUT", "tea", {"first": -1}),
        ("BAD_INPUT", "tea", {"weights": [{"signal": Word("MEANING"), "weight": 1e6}]}),
        ("LIMIT_EXCEEDED", "tea", {"first": 501}),
        ("LIMIT_EXCEEDED", "tea", {"where": {"near": "Ada", "hops": 4}}),
        ("LIMIT_EXCEEDED", "x" * 100_001, {}),
    ]:
        with refused(code):
            memory.recall(query, **arguments)


def test_no_statement_is_sent_per_hit(memory, statements):
    towns = [
        heard(f"P{n} lives in {town}", said(f"P{n}", "livesIn", town, year), session="s")
        for n in range(20)
        for town, year in (("Oslo", 2010), ("Rome", 2020))
    ]
    memory.record(observations=towns)
    memory.hits("Oslo", trace=False)
    statements.clear()
    found = memory.recall(
        "Who lives in Oslo?",
        "hits { summary tokens current { id } claim { strength } } prompt { text }",
        first=60,
        trace=False,
    )
    assert len(found["hits"]) == 60 and len(statements) < 30


def test_a_text_that_the_model_fails_on_loses_nothing_and_is_retried(database, runner, memory, monkeypatch):
    def flaky(model, texts, question=False, embed=runner.embed):
        if "Poison pill" in texts:
            raise ModelError("no")
        return embed(model, texts, question)

    def waiting():
        return memory.cypher("MATCH (p:Passage {space: $space, model: ''}) RETURN p.words")

    memory.record(observations=[heard("My puppy barks"), heard("Poison pill"), heard("Rain is coming")])
    with monkeypatch.context() as patch:
        patch.setattr(runner, "embed", flaky)
        patch.setattr(embedding, "RETRY_SECONDS", 0)
        assert memory.hits("dog")[0] == "My puppy barks" and memory.hits("pill")[0] == "Poison pill"
        assert waiting() == [["poison pill"]] and memory.recall("dog", "degraded")["degraded"]
    with with_models(database, runner, NAMES, 60) as background:
        find = background.embedder._waiting  # kept to this space, or it would embed what every test has stored
        background.embedder._waiting = lambda connection, model, _, *more: find(connection, model, memory.space, *more)
        background.embedder.start()
        eventually(lambda: not waiting())


def test_vectors_of_another_model_are_never_mixed_in(database, runner, memory, monkeypatch):
    """The other model has the same name and size, but other weights."""
    memory.record(observations=[heard("My puppy barks"), heard("Rain is coming")])
    assert memory.hits("dog")[0] == "My puppy barks"
    monkeypatch.setattr(
        runner, "embed", lambda *given, embed=runner.embed, **more: [each[::-1] for each in embed(*given, **more)]
    )
    with loaded(database, runner) as service:
        other = Memory(database, memory.space, service=service)
        with monkeypatch.context() as patch:
            patch.setattr(embedding, "CATCH_UP", 0)
            found = other.recall("dog", "hits { id } degradedReason")
            assert found["hits"] == [] and "waits to be embedded" in found["degradedReason"]
        assert other.hits("dog")[0] == "My puppy barks"
        assert memory.cypher("MATCH (p:Passage {space: $space}) RETURN DISTINCT p.model") == [
            [service.embedder.model.id]
        ]


def test_the_end_of_a_long_value_is_found_by_meaning(memory):
    start, ends = "The invoice is due on Friday. " * 60, ("My puppy chewed the sofa. ", "The tax is paid in March. ")
    dog, tax = (memory.add("Ada", "hasNote", value=start + end * 30) for end in ends)
    found = signals(memory, "dog destroyed furniture", floor=False)
    assert found[dog].get("MEANING", 0) > found.get(tax, {}).get("MEANING", 0)


def test_vectors_of_cut_texts_in_an_old_backup_are_made_again_and_no_others(database, runner, memory):
    def waiting():
        return memory.cypher("MATCH (p:Passage {space: $space, model: ''}) RETURN p.end")

    memory.record(observations=[heard(long := "x[i]=f(a,b);" * 60 + " My puppy barks."), heard("Rain is coming")])
    memory.hits("rain")
    old = rewritten(saved(memory), lambda text: re.sub(r', "wholeTexts": \w+', "", text))
    memory.mutate("dropSpace", "name")
    restored(memory, old)
    assert waiting() == []
    (background := embedding.Embedder(database, runner, NAMES.embedding)).load()
    background._waiting = lambda *_: []  # it leaves the embedding to a recall
    background._step()
    assert waiting() == [[len(long)]]
    assert memory.hits("puppy")[0] == long and waiting() == []
    background._step()
    assert waiting() == []


def test_a_passage_that_a_restore_has_not_linked_yet_is_left_alone(memory):
    memory.record(observations=[heard("My puppy barks"), heard("Rain")])
    memory.tamper("MATCH (:Passage {space: $space, words: 'rain'})-[link:INDEXES]->() DELETE link")
    assert memory.recall("dog", "degraded") == {"degraded": False}


def test_the_vector_index_is_not_quantized(service, memory):
    """Neo4j reports that as a switch before 2026.06, and as a type from then on."""
    ((settings,),) = memory.tamper(
        "SHOW VECTOR INDEXES YIELD name, options WHERE name = $name RETURN options.indexConfig",
        name=f"passage_vector{service.embedder.model.size}",
    )
    assert settings.get("vector.quantization.enabled") is False or settings.get("vector.quantization.type") == "NONE"


def test_the_doctor_tries_both_searches(database, service, memory):
    def checked(model):
        with database.connect() as connection:
            return {each.name: (each.state, each.found) for each in neo4j_checks(connection, model)}

    memory.record(observations=[heard("My puppy barks")])
    memory.hits("dog")
    found = checked(model := service.embedder.model)
    assert found["words"] == ("ok", "Full-text search works on a stored passage.")
    assert found["vectors"] == ("ok", "Filtered vector search works on a stored passage.")
    state, why = checked(model._replace(size=5))["vectors"]
    assert state == "failed" and "refused" in why
    assert "Nothing is stored yet" in checked(model._replace(id="unused"))["vectors"][1]


def test_a_model_that_cannot_load_degrades_recall_and_says_why(database, runner, tmp_path):
    with with_models(database, runner, ModelNames(str(tmp_path), str(tmp_path)), 60) as service:
        memory = Memory(database, service=service)
        memory.add("Ada", "likes", "Tea")
        found = memory.recall("tea", "hits { id } degradedReason", rerank=True)
    assert found["hits"] and "did not load" in found["degradedReason"] and "not reranked" in found["degradedReason"]


def test_health_gives_the_backlog_and_the_command_recalls(served, memory):
    before = served.http.get("/healthz").json()
    memory.record(said("Ada", "livesIn", "Oslo"), observations=[heard("Oslo is cold \x1b[31m")])
    assert served.http.get("/healthz").json()["embeddingBacklog"] >= before["embeddingBacklog"] + 2
    done = served.invoke("recall", "Does Ada live in Oslo?", "--space", memory.space)
    assert done.stdout.startswith("Yes. Ada lives in Oslo") and "is cold" in done.stdout and "\x1b" not in done.stdout
    assert "keywords" in done.stderr
    assert served.invoke("recall", "Oslo", "--prompt", "300", "--space", memory.space).stdout.startswith("<memories>")


def test_the_small_models_find_what_no_phrasing_fits(memory, monkeypatch):
    monkeypatch.setattr(memory.service.local_models, "model", DEFAULT_ENTAILMENT_MODEL)
    memory.ontology(":breeds a owl:ObjectProperty .")
    turns = "I had to take my Subaru to the garage.", "I breed alpacas.", "My train to Oslo was late."
    memory.record(observations=[heard(each) for each in turns], extract=True)
    while memory.service.extraction.step(memory.space):
        pass
    assert sorted(triple(each)[1:] for each in memory.claims() if each["predicate"] != "visited") == [
        ("breeds", "alpacas"),
        ("hasVehicle", "Subaru"),
    ]
