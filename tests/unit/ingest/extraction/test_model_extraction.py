"""What is asked of a language model, and what is kept of its answer."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.ingest.extraction import model_prompt
from doxa.ingest.extraction.model_proposals import Proposals
from doxa.models import chat
from doxa.models.chat_reply import ChatFailure, answer_in
from doxa.ontology.compiler import compile_ontology
from doxa.operations.doctor.machine_checks import machine_checks
from doxa.queries.texts.observations import ObservationView
from tests.support.chat_mock import HOME, KEY, TEXT, complaining, mock_model, proposal, proposing, saying


@pytest.fixture
def model(monkeypatch):
    with mock_model(monkeypatch) as mock:
        yield mock


def ask():
    return chat.configured_chat().ask([{"role": "user", "content": "Hello"}], "answer", {"type": "object"})


def test_a_parameter_that_a_server_turns_down_is_left_out_from_then_on(model):
    def picky(handler):
        format = handler.body.get("response_format", {}).get("type")
        unknown = [name for name in ("temperature", "max_tokens") if name in handler.body]
        unknown += ["response_format"] * (format == "json_schema")
        return complaining(400, f"Unsupported: {unknown[0]}") if unknown else saying("{}")

    model.answer(picky)
    assert ask() == ask() == {} and len(model.asked) == 5
    last = model.asked[-1].body
    assert (last["max_completion_tokens"], last["response_format"]) == (4096, {"type": "json_object"})


@pytest.mark.parametrize(
    "content",
    [
        '```json\n{"a": "}"}\n```',
        '<think>Perhaps {"a": 2}?</think>\n{"a": "}"}',
        'Here is {the} answer: {"a": "}"} Anything else?',
        [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": '{"a": "}"}'}],
    ],
)
def test_the_answer_is_found_among_fences_and_thinking(content):
    assert answer_in(json.dumps(saying(content)[1]).encode(), KEY) == {"a": "}"}


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", ""), ("URL", "127.0.0.1:1"), ("URL", f"http://me:{KEY}@127.0.0.1"), ("URL", "http://127.0.0.1:99999"),
     ("MODEL", ""), ("API_KEY", f"{KEY}\né"), ("TIMEOUT", "0"), ("TIMEOUT", "nan"), ("PARALLEL", "1000")],
)  # fmt: skip
def test_a_bad_setting_is_named_and_its_secrets_are_not(model, monkeypatch, tmp_path, name, value):
    monkeypatch.setenv("DOXA_NEO4J_URI", "unused")
    assert [each.state for each in machine_checks(tmp_path) if each.name == "llm"] == ["ok"]
    monkeypatch.setenv(f"DOXA_LLM_{name}", value)
    with pytest.raises(DoxaError, match=f"^DOXA_LLM_{name} ") as caught:
        ask()
    assert KEY not in caught.value.message and not model.asked
    assert [each.state for each in machine_checks(tmp_path) if each.name == "llm"] == ["failed"]


ONTOLOGY = compile_ontology([])
NOW = 1_750_000_000 * 10**6


def judged(text, *proposals, speaker="Ada", **more):
    observation = ObservationView(*[None] * len(ObservationView._fields))
    observation = observation._replace(text=text, speaker=speaker, observed_at=NOW, **more)
    judge = Proposals(
        model_prompt.Piece(observation, 0, len(text)), ONTOLOGY, model_prompt.meanings_of(ONTOLOGY, ()), {"ada"}
    )
    claims = judge.claims_in(list(proposals))
    assert all(text[slice(*each.span)] == each.quote for each in claims)
    return claims, list(judge.dropped.elements())


@pytest.mark.parametrize(
    ("text", "proposed", "why"),
    [
        (TEXT, "I live in Oslo.", "MALFORMED"),
        (TEXT, HOME | {"object": ["Oslo"]}, "MALFORMED"),
        (TEXT, HOME | {"holds": "perhaps"}, "MALFORMED"),
        (TEXT, HOME | {"quote": "Ada lives in Oslo."}, "NOT_QUOTED"),
        (TEXT, HOME | {"quote": " "}, "NOT_QUOTED"),
        (TEXT, HOME | {"quote": ".*"}, "NOT_QUOTED"),
        (TEXT, HOME | {"quote": "Good news."}, "NOT_BORNE_OUT"),
        (TEXT, HOME | {"object": "Norway"}, "NOT_BORNE_OUT"),
        (TEXT, HOME | {"object": "Ada"}, "NOT_BORNE_OUT"),
        (TEXT, HOME | {"subject": "Bo"}, "NOT_BORNE_OUT"),
        ("I like Romeo.", proposal("I like Rome", "I", "likes", "Rome"), "NOT_BORNE_OUT"),
        ("She likes it.", proposal("She likes it.", "I", "likes", "it"), "NOT_BORNE_OUT"),
        (TEXT, HOME | {"when": {"words": "live", "since": "2031"}}, "FUTURE"),
        (TEXT, HOME | {"when": {"words": "live", "since": "2020-13"}}, "FAILED_CHECK"),
        (TEXT, HOME | {"predicate": "lives\x00in"}, "FAILED_CHECK"),
    ],
)
def test_what_the_words_do_not_bear_out_is_dropped(text, proposed, why):
    assert judged(text, proposed) == ([], [why])


def test_in_an_undated_observation_only_a_year_that_is_written_dates_a_claim():
    text = "I moved to Oslo last March, or in 2020."
    dated = (
        proposal(text, "I", "livesIn", "Oslo", when={"words": words, "since": "2020"})
        for words in ("last March", "2020")
    )
    assert [bool(each.valid_from) for each in judged(text, *dated, undated=True)[0]] == [False, True]


def test_an_assistant_proposes_nothing_about_the_user_or_itself():
    text = "You probably live in Oslo. Ada may like jazz. I like tea. The shop uses Postgres."
    guesses = [proposal("live in Oslo", who, "livesIn", "Oslo") for who in ("you", "user", "I")]
    guesses += [proposal("Ada may like jazz", "Ada", "likes", "jazz"), proposal("I like tea", "I", "likes", "tea")]
    fact = proposal("The shop uses Postgres.", "shop", "uses", "Postgres")
    for who in ({"speaker": "Assistant"}, {"speaker": "Hal", "metadata": {"role": "assistant"}}):
        claims, dropped = judged(text, *guesses, fact, **who)
        assert [each.subject for each in claims] == ["shop"] and dropped == ["GUESS"] * 5


def test_values_names_and_quotes_are_read_as_the_text_has_them():
    text = "I\u2019m paid\n52,000. Loom is at 3.10. Bo is my boss. 李明住在杭州市。"
    claims, _ = judged(
        text,
        proposal("I'm paid 52,000", "Ada", "hasSalary", "52,000"),
        proposal("Loom is at 3.10", "Loom", "hasVersion", "3.10"),
        proposal("Bo is my boss", "Bo", "hasDirectReport", "me"),
        proposal("住在杭州", "李明", "livesIn", "杭州"),
    )
    assert [(each.object, each.value) for each in claims] == [
        (None, 52000),
        (None, "3.10"),
        ("Ada", None),
        ("杭州", None),
    ]
    assert judged(TEXT, *[HOME] * (model_prompt.PROPOSALS + 2))[1] == ["TOO_MANY"] * 2


WORDS = st.sampled_from(["I", "Oslo", "live in Oslo", "livesIn", "hasSalary", "2020", "no longer"]) | st.text(
    max_size=5
)
ANY_JSON = st.recursive(st.none() | st.booleans() | st.floats() | WORDS, lambda inner: st.lists(inner, max_size=2))
WHEN = st.fixed_dictionaries(dict.fromkeys(("words", "since", "until"), ANY_JSON))


@settings(max_examples=settings().max_examples // 2)
@given(st.dictionaries(st.sampled_from([*HOME, "when"]), ANY_JSON | WHEN, max_size=2), st.integers(0, 200))
def test_any_answer_gives_a_claim_with_an_exact_span_or_a_reason(changes, cut):
    claims, dropped = judged(TEXT, HOME | changes)
    assert len(claims) + len(dropped) == 1
    with pytest.raises(ChatFailure):
        answer_in(json.dumps(proposing(HOME | changes, HOME)[1]).encode()[:cut], KEY)


def test_of_too_many_predicates_the_model_is_told_the_nearest():
    meanings = {f"p{n}": model_prompt.Meaning("", False) for n in range(500)} | {
        "sailsTo": model_prompt.Meaning("", False)
    }
    assert model_prompt._nearest("We sailed to Oslo.", meanings)[:2] == ["sailsTo", "p0"]
