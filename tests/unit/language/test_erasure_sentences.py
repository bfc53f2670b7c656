"""Which sentences an erasure takes out of a text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.language.erased_sentences import ErasedSentences, Mentions


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Will has gout. I will go. Will Berg has none.", "[erased] I will go. Will Berg has none."),
        ('Bo said "Ask Dr. Will." Then he left.', "[erased] Then he left."),
        ("Will takes approx. 5 mg. It is 42.", "[erased] It is 42."),
        ("- Will: gout\n- Bo: none", "[erased]\n- Bo: none"),
        ("x" * 60 + " Will\nhas gout. Fine.", "[erased] Fine."),
        ("x" * 60 + " Will\nBo: fine", "[erased]\nBo: fine"),
        ("王芳有痛风。我住在利马。", "[erased]我住在利马。"),
        ("[erased] Will is ill. [erased] Fine.", "[erased] [erased] [erased] Fine."),
        ("Will has Hepatitis B. I live in Lima.", "[erased] I live in Lima."),
        ("Ask Ada J. Berg about Will. She said 'Will is ill.' Fine.", "[erased] [erased] Fine."),
        ("Will बीमार है। मैं ठीक हूँ।", "[erased] मैं ठीक हूँ।"),
        ("Willow and goodwill.", "Willow and goodwill."),
    ],
)
def test_only_the_sentences_that_name_it_go(text, left):
    mentions = Mentions(["Will", "王芳", "42"], ["Will Berg"], {"will"}.__contains__)
    assert ErasedSentences(text, mentions.spans(text)).text == left


@given(st.lists(st.tuples(st.sampled_from(["Bo is here.", "Is it 😀?", "Yes!", "[erased]"]), st.booleans())))
def test_what_stays_is_where_its_span_says(sentences):
    text, spans = "", []
    for sentence, _ in sentences:
        spans.append((len(text), len(text) + len(sentence.strip())))
        text += sentence + " "
    blanking = ErasedSentences(
        text, [(end - 1, end) for (_, end), (_, goes) in zip(spans, sentences, strict=True) if goes]
    )
    found = [blanking.text[slice(*blanking.moved(span))] for span in spans]
    assert found == ["[erased]" if goes else sentence.strip() for sentence, goes in sentences]
