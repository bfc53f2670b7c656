"""No new name holds a control character."""

from doxa.ingest.commit import entities
from tests.support.memory import refused, said

BAD = "Ad\x1ba"


def test_every_kind_of_new_name_is_refused(memory):
    memory.add("Ada", "likes", "tea")
    for field in ("subject", "predicate", "object", "context", "source", "subjectKey", "subjectType"):
        with refused("BAD_INPUT", r"control character U\+001B"):
            memory.record(said("Bo", "likes", "tea") | {field: BAD})
    for more in ({"speaker": BAD}, {"session": BAD}, {"tags": [BAD]}):
        with refused("BAD_INPUT", "control character"):
            memory.record(observations=[{"text": "ok", **more}])
    for field, more in (("addAlias", {"alias": BAD}), ("addAlias", {"key": BAD}), ("renameEntity", {"name": BAD})):
        with refused("BAD_INPUT", "control character"):
            memory.mutate(field, entity="Ada", **more)
    with refused("BAD_INPUT", "control character"):
        memory.ontology(":p a owl:ObjectProperty .", BAD)
    with refused("BAD_INPUT", "control character"):
        memory.ontology("<urn:x:a\\u007Fb> a owl:ObjectProperty .")
    with refused("BAD_INPUT", "control character"):
        memory.record(said("Bo", "likes", "tea"), agent=BAD)
    assert memory.revision == 1


def test_an_observation_is_kept_though_a_name_in_its_text_has_one(memory):
    texts = ["I live in North\x1bwick.", "I work at Acme\x07 Mill.", f"{BAD} lives in Oslo.", 'I like "gr\x08een tea".']
    found = memory.record(observations=[{"text": text, "speaker": "Bo"} for text in texts], extract=True)
    assert len(found["observations"]) == len(texts)
    names = [end["name"] for claim in memory.claims() for end in (claim["subject"], claim["object"]) if end]
    assert all(map(str.isprintable, names))


def test_a_name_that_an_older_version_stored_can_be_used_and_mended(memory, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(entities, "check_new_name", lambda _, name: name)
        memory.add(BAD, "likes", "tea")
    memory.add(BAD, "likes", "jazz")
    memory.mutate("renameEntity", entity=BAD, name="Ada")
    assert [claim["subject"]["name"] for claim in memory.claims()] == ["Ada", "Ada"]
