"""Answers from claims, with no model: whom they name, and how sure they are."""

import pytest

from tests.support.memory import said


def answer(memory, question):
    return memory.recall(question, "answer { text verdict confidence }")["answer"]


def first_sentence(memory, question):
    found = answer(memory, question)
    return found["verdict"] and found["text"].partition(". ")[0]


def quoted(quote, *claim):
    return {"text": quote, "claims": [said(*claim, quote=quote)]}


def test_confidence_is_high_for_a_plain_fact_and_falls_with_each_kind_of_doubt(memory):
    memory.record(
        *(said(name, "livesIn", "Oslo", 2020, source="a") for name in ("Plain", "Twice", "Tied", "Ahead")),
        *(said(name, "livesIn", "Oslo", 2020, source="b") for name in ("Twice", "Ahead")),
        *(said(name, "livesIn", "Rome", 2020, source="c") for name in ("Tied", "Ahead")),
        said("Weak", "livesIn", "Oslo", confidence=0.2),
        said("Rumoured", "livesIn", "Oslo", source="gossip"),
        said("Tied", "reportsTo", "Plain"),
        said("Oslo", "hasMayor", "Anne"),
    )
    memory.mutate("setTrust", source="gossip", trust=0.2)
    names = ("Twice", "Plain", "Ahead", "Tied", "Rumoured", "Weak")
    found = [answer(memory, f"Where does {name} live?")["confidence"] for name in names]
    assert found == pytest.approx([0.97, 0.96, 0.65, 0.48, 0.38, 0.32], abs=0.02) and found[0] > found[1]
    assert answer(memory, "Who is the mayor of the city that Tied lives in?")["confidence"] < 0.5


def test_no_one_claim_answers_a_question_for_all_that_is_known(memory):
    memory.record(*(said(name, *fact) for name in ("user", "Ada") for fact in (("livesIn", "Oslo"), ("likes", "tea"))))
    for question in ("What do you know about me?", "What do you know of me?", "Tell me about Ada"):
        assert first_sentence(memory, question) is None and {"Oslo", "tea"} <= set(memory.hits(question))
    assert first_sentence(memory, "Where is Ada?") == "Oslo"


def test_who_someone_is_is_answered_only_by_what_describes_them(memory):
    memory.record(*(said(name, *fact) for name in ("user", "Ada") for fact in (("livesIn", "Oslo"), ("likes", "tea"))))
    for question in ("Who is Ada?", "Who am I?", "Ada", "What is Oslo?"):
        assert first_sentence(memory, question) is None and memory.hits(question)
    memory.record({"subject": "Ada", "predicate": "hasJobTitle", "value": "pilot"})
    assert first_sentence(memory, "Who is Ada?") == "pilot"


def test_a_narrower_word_gets_only_whom_it_is_shown_to_fit(memory):
    memory.record(
        *(said("Bo", "childOf", name) for name in ("Kim", "Lee")),
        *(said(name, "livesIn", town) for name, town in (("Eve", "Oslo"), ("Tom", "Rome"))),
        said("Cy", "childOf", "Pat"),
        said("Cy", "marriedTo", "Sam"),
        observations=[
            quoted("Ada's mum is Eve", "Ada", "childOf", "Eve"),
            quoted("Tom is Ada's father", "Ada", "childOf", "Tom"),
            quoted("Ada's husband Max", "Ada", "marriedTo", "Max"),
            quoted("Ada's sister Ivy", "Ada", "siblingOf", "Ivy"),
            quoted("Ada's brother Jon", "Ada", "siblingOf", "Jon"),
        ],
    )
    expected = {
        "Who is Ada's mother?": "Eve",
        "Who is Ada's dad?": "Tom",
        "Who are Ada's sisters?": "Ivy",
        "Where does Ada's father live?": "Rome",
        "Is Eve Ada's mother?": "Yes",
        "Is Tom Ada's mother?": None,
        "Who is Ada's wife?": None,
        "Who is Bo's mother?": None,
        "Is Kim Bo's mother?": "Doxa knows only this",
        "Who is Cy's wife?": "Sam",
    }
    assert {each: first_sentence(memory, each) for each in expected} == expected
    only = answer(memory, "Who is Cy's mother?")
    assert only["text"].startswith("Pat. ") and "Nothing shows" in only["text"] and only["confidence"] < 0.5


def test_the_first_sentence_names_all_equal_answers_up_to_a_bound(memory):
    memory.record(
        *(said(name, "worksAt", "Acme", 2020) for name in ("Ada", "Bo", "Cy")),
        said("Di", "worksAt", "Acme", 2001, 2002),
        *(said("Ada", "likes", each) for each in ("green tea", "black tea", "jazz")),
        *(said(name, "hasJobTitle", value="nurse") for name in ("Ada", "Bo")),
        *(said(f"Clerk {n}", "worksAt", "Globex") for n in range(12)),
        said("Ed", "worksAt", "Zap", 2020),
        *(said("Ed", "worksAt", "Hooli", 2020, source=each) for each in "ab"),
    )

    def named(question):
        return sorted(first_sentence(memory, question).replace(" and ", ", ").split(", "))

    assert named("Who works at Acme?") == ["Ada", "Bo", "Cy"]
    assert named("What does Ada like?") == ["black tea", "green tea", "jazz"]
    assert named("Which tea does Ada like?") == ["black tea", "green tea"]
    assert named("Whose job title is nurse?") == ["Ada", "Bo"]
    assert named("Where does Bo work?") == ["Acme"] and named("Who works at Zap?") == ["Ed"]
    assert named("Who works at Globex?")[10:] == ["others"]


def test_what_closes_a_question_about_the_past_is_not_passed_over(memory):
    memory.record(said("Ada", "hasJobTitle", None, 2020, value="nurse"))
    assert first_sentence(memory, "What was Ada's job title?") == "nurse"
    for phrase in ("at launch", "between jobs", "at the regatta", "under the old regime"):
        assert first_sentence(memory, f"What was Ada's job title {phrase}?") is None


def test_a_claim_answers_no_question_about_another_kind_of_thing_and_never_with_the_question_s_own_word(memory):
    memory.record(said("Ada", "plays", "tennis", 2020), said("Ada", "takesLessonsIn", "swimming", 2021))
    memory.record(said("Ada", "likes", "tea", 2020), said("Oslo Airport", "locatedIn", "Oslo", 2020))
    assert first_sentence(memory, "Does Ada play tennis?") == "Yes"
    assert first_sentence(memory, "Does Ada like drinking tea?") == "Yes"
    assert first_sentence(memory, "Where is Oslo Airport located?") == "Oslo"
    assert first_sentence(memory, "What lessons does Ada take?") == "swimming"
    for question in (
        "Does Ada play table tennis?",
        "How long has Ada played table tennis?",
        "When did Ada take driving lessons?",
        "Where does Ada take swimming lessons?",
        "What kind of tennis does Ada play?",
    ):
        assert first_sentence(memory, question) is None, question


def test_the_time_at_which_something_was_said_is_not_given_as_its_date(memory):
    memory.record(
        said("Ada", "takesCourse", "pottery", 2021),
        observations=[
            {"text": "Bo lives in Oslo.", "observedAt": "2024-03-01", "claims": [said("Bo", "livesIn", "Oslo")]}
        ],
    )
    assert first_sentence(memory, "Since when does Ada take pottery?").startswith("From 2021")
    assert first_sentence(memory, "What day of the week does Ada take pottery?") is None
    assert first_sentence(memory, "How long has Bo lived in Oslo?") is None
    assert first_sentence(memory, "Where does Bo live?") == "Oslo"


def test_a_poor_source_that_ends_what_good_ones_say_leaves_the_answer_in_doubt(memory):
    memory.mutate("setTrust", source="gossip", trust=0.1)
    memory.record(*(said(name, "livesIn", "Oslo", 2020, source="registry") for name in ("Ada", "Bo")))
    for name, source in (("Ada", "gossip"), ("Bo", "a friend"), ("Cy", "gossip")):
        memory.record(said(name, "livesIn", "Rome", 2024, source=source))
    doubted = answer(memory, "Where does Ada live?")
    assert (doubted["verdict"], doubted["confidence"]) == ("CONTESTED", 0)
    assert doubted["text"].startswith("That is in doubt.") and "Oslo" in doubted["text"] and "Rome" in doubted["text"]
    assert [first_sentence(memory, f"Where does {name} live?") for name in ("Bo", "Cy")] == ["Rome", "Rome"]
    assert first_sentence(memory, "Where did Ada live in 2022?") == "Oslo"
