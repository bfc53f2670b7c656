"""Recall in a conversation from which claims have been extracted."""

from tests.support.consolidating import observe
from tests.support.memory import said


def test_claims_that_only_name_the_person_do_not_crowd_out_the_turns_that_answer(memory):
    memory.record(*(said("Ada", "likes", f"thing {n}") for n in range(12)))
    turns = ["I finished a novel about whales.", "Another novel, finished at last!", "A thin novel this time."]
    observe(memory, *turns, speaker="Ada")
    assert set(memory.hits("Which novels has Ada finished?")[:3]) == set(turns)
    assert memory.hits("What does Ada like?")[0].startswith("thing")


def test_an_overview_goes_by_its_topic_and_no_single_fact_is_its_answer(memory):
    memory.add("user", "visited", "Montreal", 2020)
    observe(memory, "Going, going, gone.", "I visited my aunt.", speaker="user")
    question = "What has been going on with the places I visited?"
    assert set(memory.hits(question)) == {"Montreal", "I visited my aunt."}
    assert memory.recall(question, "answer { verdict }")["answer"] == {"verdict": None}
