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


def test_a_question_that_names_only_a_time_gets_what_was_observed_then(memory):
    said_on = {
        "01": "Yesterday was a slog.",
        "12": "Fixed the login bug.",
        "12T15:00": "Shipped the exporter.",
        "13T08:00": "Reviewed the budget.",
    }
    observations = [heard(text, observedAt=f"2024-03-{day}", session=day) for day, text in said_on.items()]
    memory.record(said("user", "likes", "Tea", 2020), observations=observations)

    def hits(query, **arguments):
        return sorted(memory.hits(query, askedAt="2024-03-13T10:00", **arguments))

    for query in ("What did we do yesterday?", "Can you tell me what I worked on on Tuesday?"):
        assert hits(query) == ["Fixed the login bug.", "Shipped the exporter."]
    assert hits("What did we do yesterday?", where={"session": "12"}) == ["Fixed the login bug."]
    assert hits("What have we talked about today?") == ["Reviewed the budget."]
    assert len(hits("What did we do in the past two weeks?")) == 4
    assert hits("What happened last week?") == hits("What did we cook yesterday?") == []
    assert hits("What did I do in 2020?") == ["Tea"]
    assert memory.recall("What did I do in 2020?", "answer { verdict }")["answer"]["verdict"] is None


def test_both_ends_of_a_very_long_question_are_read_and_the_rest_is_reported(memory):
    memory.record(observations=[heard("The spare key is under the mat."), heard("The boiler is new.")])
    pasted = " ".join(f"w{n}" for n in range(2000))
    for query in (f"{pasted}\nWhere is the spare key?", f"Where is the spare key?\n{pasted}"):
        assert memory.hits(query) == ["The spare key is under the mat."]
        assert "first and last 1,000" in memory.recall(query, "degradedReason")["degradedReason"]


def test_a_speaker_is_named_in_any_spelling_unless_another_has_that_one(memory):
    turns = {"Søren": "The ferry leaves at nine.", "Sølvi": "Bring a coat.", "Zoe Muller": "Lunch is ready."}
    memory.record(observations=[heard(text, speaker=name) for name, text in turns.items()])
    for question in ("Who is {}?", "What did {} say?"):
        assert memory.hits(question.format("Soren")) == memory.hits(question.format("Søren"))
    assert memory.hits("What did Soren say?")[0] == memory.hits("Who is Soren?")[0] == turns["Søren"]
    assert memory.hits("What did Zoë Müller say?")[0] == turns["Zoe Muller"]
    memory.record(observations=[heard("It is raining.", speaker="Soren")])
    assert memory.hits("What did Soren say?")[0] == "It is raining."
