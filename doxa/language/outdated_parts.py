"""Which parts of a text no longer hold, and which still do."""

from collections.abc import Sequence

from doxa.language.phrase_search import PhraseSearch
from doxa.language.sentences import Span, sentences
from doxa.language.words import STOP_WORDS, words


def sentence_naming(text: str, name: str) -> Span | None:
    """The first sentence that holds the name, for a statement that has no quote."""
    search = PhraseSearch([name])
    return next((span for span in _sentences(text) if search.within(text[slice(*span)])), None)


def parted(text: str, outdated: Sequence[Span]) -> tuple[list[str], list[str]]:
    """The outdated parts, and the sentences or their pieces beside those that say anything. The spans are in order."""
    rest, position = list[str](), 0
    for start, end in (*outdated, (len(text), len(text))):
        between = text[position:start]
        rest += (between[slice(*span)] for span in _sentences(between))
        position = max(position, end)
    return [text[start:end] for start, end in outdated], [each for each in rest if set(words(each)) - STOP_WORDS]


def _sentences(text: str) -> list[Span]:
    return list(sentences(text, wraps=lambda before, after: False))
