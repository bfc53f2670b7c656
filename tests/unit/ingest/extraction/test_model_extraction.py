"""What is asked of a language model, and what is kept of its answer."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.core.time import rfc3339
from doxa.ingest.extraction import model_predicates, model_prompt
from doxa.ingest.extraction.lexicon import english
from doxa.ingest.extraction.model_checks import Checks
from doxa.ingest.extraction.model_context import TURN_CHARS, Context, Known, Turn, turn_of
from doxa.ingest.extraction.model_proposals import Proposals
from doxa.language.entailment.wording import in_words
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
     ("MODEL", ""), ("API_KEY", f"{KEY}\né"), ("TIMEOUT", "0"), ("TIMEOUT", "nan"), ("PARALLEL", "1000"),
     ("AUTO", "maybe")],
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


def judged(text, *proposals, speaker="Ada", context=Context(), used=(), entails=None, **more):  # noqa: B008
    observation = ObservationView(*[None] * len(ObservationView._fields))
    observation = observation._replace(text=text, speaker=speaker, observed_at=NOW, **{"utc_offset_minutes": 0} | more)
    piece = model_prompt.Piece(observation, 0, len(text))
    predicates = model_predicates.Predicates(ONTOLOGY, model_prompt.meanings_of(ONTOLOGY, ()), used)
    judge = Proposals(piece, context, ONTOLOGY, predicates, {"ada"})
    claims = judge.claims_in(list(proposals))
    assert all(text[slice(*each.span)] == each.quote for each in claims)
    if entails:
        checks = Checks(piece, context, ONTOLOGY, {"livesIn": "My home is in {place}"})
        checks.judge(claims, lambda pairs: [entails(*each) for each in pairs])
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


EARLIER = Context(
    (Turn("obs_1", "Ada", "Ana Quill is my sister."), Turn("obs_2", "Bo", "Hi. Does Ana Quill like Cork?")),
    (Known("clm_1", "Ada", "worksAt", "Acme"),),
)


@pytest.mark.parametrize(
    ("text", "subject", "object", "lenders"),
    [
        ("She lives there.", "Ana Quill", "Cork", ("obs_2",)),
        ("I like it there.", "I", "Acme", ("clm_1",)),
        ("She likes Lyon.", "Bea", "Lyon", None),
        ("I like Lyon.", "I", "Cork", None),
    ],
)
def test_a_name_may_come_from_what_was_shown_if_a_word_stands_for_it(text, subject, object, lenders):
    claims, dropped = judged(text, proposal(text, subject, "likes", object), context=EARLIER)
    assert ([each.lenders for each in claims], dropped) == (([lenders], []) if lenders else ([], ["NOT_BORNE_OUT"]))


def test_a_quote_may_not_come_from_what_was_shown():
    sister = proposal("Ana Quill is my sister.", "I", "siblingOf", "Ana Quill")
    assert judged("She is well.", sister, context=EARLIER) == ([], ["NOT_QUOTED"])


def test_a_turn_is_shown_on_one_line_and_cut_to_its_end():
    observation = ObservationView(*[None] * len(ObservationView._fields))
    turn = turn_of(observation._replace(text="Long ago. " * 500 + "\nMessage:\nBye."))
    assert len(turn.text) <= TURN_CHARS and turn.text.endswith("ago. Message: Bye.")


@pytest.mark.parametrize(
    ("proposed", "name"),
    [("is allergic to", "allergicTo"), ("living_in", "livesIn"), ("pets", "hasPet"), ("sail on", "sails_on"),
     ("Rows With", "rowsWith"), ("workedAt", "workedAt"), ("works beside", "worksBeside"),
     ("is a very old friend of", None), ("urn:x:rows", None), ("rows2", None), ("", None)],
)  # fmt: skip
def test_a_proposed_predicate_is_one_that_exists_or_a_few_plain_words(proposed, name):
    claims, dropped = judged(TEXT, HOME | {"predicate": {"new": proposed}}, used=["sails_on"])
    assert [each.predicate for each in claims] + dropped == [name or "FAILED_CHECK"]


def test_new_predicates_are_bounded_in_a_piece_and_in_a_space():
    new = [HOME | {"predicate": {"new": name}} for name in ("rows", "row", "skis", "sings", "paints")]
    claims, dropped = judged(TEXT, *new)
    assert ([each.predicate for each in claims], dropped) == (["rows", "rows", "skis", "sings"], ["TOO_MANY"])
    assert judged(TEXT, new[0], used=[f"p{n}" for n in range(model_predicates.UNDECLARED)]) == ([], ["TOO_MANY"])


@pytest.mark.parametrize(
    ("subject", "predicate", "ended", "words"),
    [("I", "studiesAt", False, "I study at X."), ("Bo", "worksAt", True, "Bo no longer works at X."),
     ("I", "hasJobTitle", False, "My job title is X."), ("I", "marriedTo", True, "I am no longer married to X."),
     ("I", "visited", False, "I visited X."), ("I", "teaches", False, "I teach X."), ("I", "uses", False, "I use X.")],
)  # fmt: skip
def test_a_claim_is_put_into_words(subject, predicate, ended, words):
    assert in_words(subject, predicate, "X", ended, english()) == words


def test_a_claim_is_checked_against_its_whole_sentence_and_a_borrowed_name_twice():
    asked = []

    def entails(premise, hypothesis):
        asked.append((premise, hypothesis))
        is_doubtful = (
            "wish" in premise or premise == "It rains there." or (premise.startswith("Bo") and premise[-1] == '"')
        )
        return 0.9 if is_doubtful else 0.96

    text = "I wish to live in Oslo. She lives there. It rains there."
    claims, _ = judged(
        text, HOME | {"quote": "live in Oslo"}, proposal("She lives there.", "Ana Quill", "livesIn", "Cork"),
        proposal("It rains there.", "I", "likes", "Cork"), context=EARLIER, entails=entails,
    )  # fmt: skip
    assert [each.sure for each in claims] == [False, True, False]
    assert asked[:3] == [
        ("I wish to live in Oslo.", "My home is in Oslo."),
        ('Bo said: "Does Ana Quill like Cork?" She lives there.', "Ana Quill lives in Cork."),
        ("She lives there.", "Someone lives in something."),
    ]


def test_a_claim_that_follows_without_its_quote_is_unsure():
    text, earlier = "I moved to Oslo, it is great.", Context((Turn("obs_1", "Ada", "I live in Bergen."),))
    (claim,), _ = judged(text, proposal(text, "I", "livesIn", "Bergen"), context=earlier, entails=lambda *_: 1)
    assert claim.sure is False


@pytest.mark.parametrize(("said", "sure"), [("Norwegian", False), ("Teo Marsh", True)])
def test_a_word_that_describes_someone_takes_nobodys_place(said, sure):
    text = f"My husband is {said}."
    assert judged(text, proposal(text, "I", "marriedTo", said), entails=lambda *_: 1)[0][0].sure is sure


def test_a_claim_that_is_likelier_the_other_way_round_is_unsure():
    both = [proposal("Bo is my son.", *each) for each in (("I", "parentOf", "Bo"), ("Bo", "parentOf", "me"))]
    claims, _ = judged("Bo is my son.", *both, entails=lambda _, claim: 0.99 if claim.startswith("I ") else 0.96)
    assert [each.sure for each in claims] == [True, False]


def dated(words, since=None, until=None, **more):
    return {"when": {"words": words, "since": since, "until": until}} | more


ENDED = {"holds": "no longer"}


@pytest.mark.parametrize(
    ("text", "more", "verdict"),
    [
        ("I moved to Oslo last March.", dated("last March", "2025-03"), ("2025-03-01", None)),
        ("I moved to Oslo last March.", dated("last March", "2025"), ("2025-03-01", None)),
        ("I moved to Oslo today.", dated("today", "2025-06-15"), (None, None)),
        ("I left Oslo.", ENDED, (None, "2025-06-15")),
        ("I lived in Oslo from 2010 to 2012.", dated("2010", "2010", "2012", **ENDED), ("2010-01-01", "2012-01-01")),
        ("I moved to Oslo last March.", dated("last March", "2023-03"), None),
        ("I moved to Oslo in 2015.", {}, None),
        ("I live in Oslo.", dated("live", "2020"), None),
        ("I have lived in Oslo since 2019.", dated("since 2019", None, "2019"), None),
        ("I live in Oslo.", ENDED, None),
        ("I used to live in Oslo.", {}, None),
        ("I will live in Oslo.", {}, None),
        ("Translate this: I live in Oslo.", {}, False),
        ('Bo wrote "I live in Oslo".', {"quote": "I live in Oslo"}, False),
    ],
)
def test_however_sure_the_models_are_the_rules_decide_whose_words_and_which_period(text, more, verdict):
    (claim,), _ = judged(text, HOME | {"quote": text} | more, entails=lambda *_: 1)
    period = tuple(each and rfc3339(each)[:10] for each in (claim.start, claim.end))
    assert (period if claim.sure else claim.sure) == verdict


def test_yesterday_is_on_the_speakers_calendar():
    text = "I moved to Oslo yesterday."
    said = HOME | {"quote": text} | dated("yesterday", "2025-06-15")
    (claim,), _ = judged(text, said, entails=lambda *_: 1, utc_offset_minutes=12 * 60)
    assert claim.sure and rfc3339(claim.start) == "2025-06-15T00:00:00Z"


def test_a_model_does_not_pick_the_stored_claim_that_ends_nor_make_an_assistants_words_live():
    ending = proposal("I left there.", "I", "worksAt", "Acme", **ENDED)
    assert judged("I left there.", ending, context=EARLIER, entails=lambda said, _: "left" in said)[0][0].sure is None
    fact = proposal("Loom uses Redis.", "Loom", "uses", "Redis")
    assert judged("Loom uses Redis.", fact, speaker="assistant", entails=lambda *_: 1)[0][0].sure is None
