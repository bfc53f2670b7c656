"""Which sentences of a text an erasure takes out, and where the rest then stands."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate

from doxa.core.text import fold
from doxa.language.phrase_search import ERASED, PhraseSearch
from doxa.language.sentences import Span, sentences


def sentences_of(text: str) -> list[Span]:
    """Lines of a log or a list stay apart, and those of a wrapped paragraph are joined."""
    return list(sentences(text, lambda before, after: after.islower() and before != ":"))


class Mentions:
    """Finds where a text names one entity, and cannot be speaking of something else."""

    def __init__(self, names: Collection[str], others: Collection[str], is_word: Callable[[str], bool]) -> None:
        """`others` are the names of other entities. `is_word` says whether English has this word in lower case."""
        foreign = set(map(fold, others))
        own = [name for name in names if fold(name) not in foreign and _is_telling(name)]
        self._any, self._own, self._all = bool(own), PhraseSearch(own), PhraseSearch([*own, *others])
        self._words = {name.lower() for name in own if name != name.lower() and is_word(name.lower())} - set(own)

    def __bool__(self) -> bool:
        return self._any

    def spans(self, text: str) -> Iterator[Span]:
        """So "Ada" is not found in the name of Ada Berg, nor "Will" in "I will"."""
        for start, end in self._all.spans(text) if self._own.within(text) else ():
            name = text[start:end]
            if next(self._own.spans(name), None) == (0, len(name)) and name not in self._words:
                yield start, end


def _is_telling(name: str) -> bool:
    """A number, or one Latin letter, stands in many texts that have nothing to do with it."""
    return any(map(str.isalpha, name)) and (len(name) > 1 or not name.isascii())


class ErasedSentences:
    def __init__(self, text: str, places: Iterable[Span]) -> None:
        """Of each sentence that one of the places reaches into."""
        self._old, self.spans = text, list[Span]()
        wanted = sorted(places, reverse=True)
        for start, end in sentences_of(text) if wanted else ():
            while wanted and wanted[-1][1] <= start:
                wanted.pop()
            if wanted and wanted[-1][0] < end and text[start:end] != ERASED:
                self.spans.append((start, end))
        self._shifts = [0, *accumulate(len(ERASED) - (end - start) for start, end in self.spans)]

    @property
    def sentences(self) -> list[str]:
        return [self._old[start:end] for start, end in self.spans]

    @property
    def text(self) -> str:
        edges = [0, *(edge for span in self.spans for edge in span), len(self._old)]
        return ERASED.join(self._old[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def moved(self, span: Span) -> Span:
        """An end that was inside an erased sentence goes to that end of the mark which stands for it."""
        return self._moved(span[0], 0), self._moved(span[1], len(ERASED))

    def _moved(self, offset: int, inside: int) -> int:
        passed = bisect_right(self.spans, offset, key=lambda span: span[1])
        if passed < len(self.spans) and self.spans[passed][0] < offset:
            offset = self.spans[passed][0] + inside
        return offset + self._shifts[passed]
