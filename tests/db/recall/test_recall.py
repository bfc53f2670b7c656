"""Recall without a model."""

from tests.support.memory import Memory, said, without_models


def heard(text, *claims, **more):
    return {"text": text, "claims": list(claims), **more}


def test_keywords_and_the_graph_work_with_no_model_and_say_so(database):
    memory = Memory(database, service=without_models(database))
    memory.record(
        said("Ada", "worksAt", "Acme"),
        observations=[heard("李明住在杭州市"), heard("東京タワーに行きました"), heard("She was running")],
    )
    assert [memory.hits(query)[0][:2] for query in ("杭州", "タワー", "runs", "Ada")] == ["李明", "東京", "Sh", "Ac"]
    assert "DOXA_EMBEDDING_MODEL" in memory.recall("Ada", "degradedReason")["degradedReason"]


def test_a_question_about_another_time_never_gets_todays_claim(memory):
    memory.record(said("Ada", "livesIn", "Oslo", 2012), said("Ada", "livesIn", "Rome", 2023))

    def answer(phrase, **arguments):
        return memory.recall(f"Where did Ada live {phrase}?", "answer { text verdict }", **arguments)["answer"]

    assert all("Oslo" in answer(phrase)["text"] for phrase in ("in summer 2021", "in the 2010s", "2016-2018"))
    assert answer("during the pandemic")["verdict"] is answer("back then")["verdict"] is None
    assert sorted(memory.hits("Where did Ada live during the pandemic?")) == ["Oslo", "Rome"]
    assert "Oslo" in answer("then", when={"at": "2020"})["text"]


def test_a_name_in_plain_letters_finds_its_entity_and_stays_another_name(memory):
    def answer(name):
        return memory.recall(f"Where does {name} live?", "answer { text }")["answer"]["text"]

    memory.add("Søren", "livesIn", "Aarhus")
    assert "Aarhus" in answer("Soren")
    memory.add("Soren", "livesIn", "Leeds")
    assert "Leeds" in answer("Soren") and "Aarhus" in answer("Søren") and "Leeds" not in answer("Søren")
