"""What the built-in phrasings do to a stored timeline."""

import pytest

from doxa.core import entity_names
from tests.support.backups import restored, saved
from tests.support.memory import Word, said


@pytest.mark.parametrize("end", [1969, 1970])
def test_leaving_a_country_ends_living_in_its_city(memory, end):
    memory.add("user", "livesIn", "Kyoto", 1960)
    memory.record(observations=[{"text": f"I lived in Japan until {end}.", "observedAt": "2000"}], extract=True)
    assert memory.timeline() == [("Kyoto", 1960, end)]


def tell(memory, *texts, **fields):
    return memory.record(observations=[{"text": each, **fields} for each in texts], extract=True, select="warnings")


def homes(memory):
    found = memory.claims(predicate="livesIn")
    return sorted((each["subject"]["name"], each["object"]["name"]) for each in found if not each["validUntil"])


SISTER, COLLEAGUE = "My sister Ana lives in Cork.", "My colleague Ana lives in Lyon."


@pytest.mark.parametrize("writes", [[[SISTER], [COLLEAGUE]], [[SISTER, COLLEAGUE]], [[f"{SISTER} {COLLEAGUE}"]]])
def test_two_people_of_one_first_name_stay_apart(memory, writes):
    for texts in writes:
        tell(memory, *texts)
    assert homes(memory) == [("Ana", "Cork"), ("Ana", "Lyon")]
    tell(memory, "My boss Ana moved to Rome.")
    assert "does not say which" in tell(memory, "Ana moved to Oslo.")["warnings"][0]
    assert homes(memory) == [("Ana", "Cork"), ("Ana", "Rome")] and not memory.verify()


def test_more_that_is_said_of_a_known_person_makes_no_other(memory):
    tell(memory, "My friend Ana lives in Cork.", "My friend Bo Lee lives in Cork.")
    tell(memory, "Ana is my neighbour. Ana moved to Lyon.", "My colleague Bo Lee lives in Lyon.")
    assert homes(memory) == [("Ana", "Lyon"), ("Bo Lee", "Lyon")]


STRAIGHT, CURLY = "Niall O'Keeffe", "Niall O\u2019Keeffe"


@pytest.mark.parametrize(("first", "other"), [(STRAIGHT, CURLY), (CURLY, STRAIGHT)])
def test_the_kind_of_apostrophe_makes_no_other_entity(memory, first, other):
    memory.record(
        said(first, "livesIn", "Cork", 2020, context=first), said(other, "livesIn", "Lyon", 2021, context=other)
    )
    memory.add(other, "livesIn", "Rome", 2022, context=other)
    assert homes(memory) == [(first, "Rome")] and len(memory.claims(subject=other, context=other)) == 3
    assert answer(memory, f"Where does {other} live?") == "Rome"


def test_two_that_were_stored_apart_are_both_found_and_match(memory, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(entity_names, "with_any_apostrophe", lambda name: [name])
        memory.record(said(STRAIGHT, "livesIn", "Cork"), said(CURLY, "livesIn", "Lyon"))
    for name, home in ((STRAIGHT, "Cork"), (CURLY, "Lyon")):
        assert [each["object"]["name"] for each in memory.claims(subject=name)] == [home]
    memory.mutate("mergeEntities", entity=CURLY, into=STRAIGHT)
    assert len(memory.claims(subject=CURLY)) == 2 and not memory.verify()


def answer(memory, question):
    return memory.recall(question, "answer { text }")["answer"]["text"].partition(".")[0]


def test_the_user_is_known_by_the_name_that_they_gave(memory):
    tell(memory, "My name is Mara Quill. I live in Cork.")
    assert answer(memory, "Where does Mara Quill live?") == answer(memory, "Where does Mara live?") == "Cork"


def test_the_speakers_calendar_holds_also_after_a_backup(memory):
    late = {"text": "I moved to Cork yesterday.", "observedAt": "2024-06-15T23:30:00-08:00"}
    memory.record(observations=[late])
    backup = saved(memory)
    memory.mutate("dropSpace", "name")
    restored(memory, backup)
    memory.mutate("extract", "added", by=Word("RULES"))
    memory.record(observations=[late | {"speaker": "Bo"}], extract=True)
    assert [claim["validFrom"] for claim in memory.claims()] == ["2024-06-14T00:00:00Z"] * 2 and not memory.verify()


def test_memories_that_are_sent_back_are_not_stored(memory):
    tell(memory, "I live in Cork.")
    block = memory.read("recall", "prompt { text }", query="Where do I live?")["prompt"]["text"]
    jazz = said("user", "likes", "jazz", quote="jazz")
    memory.record(observations=[{"text": f"{block}\n\nPlay some jazz.", "claims": [jazz]}, {"text": block}])
    stored = memory.read("observations", "nodes { text }")["nodes"]
    assert "Cork" in block and [each["text"] for each in stored[1:]] == ["Play some jazz.", "[memories]"]
    assert memory.read("claims", "nodes { evidence { quote } }")["nodes"][-1]["evidence"] == [{"quote": "jazz"}]
