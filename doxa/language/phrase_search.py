"""Finds any of a great many phrases in a text, as whole words and in any case."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from doxa.core.text import fold, straightened
from doxa.language.words import UNSPACED

ERASED = "[erased]"
_TOKEN = re.compile(f"[{UNSPACED}]|(?:(?![{UNSPACED}])[^\\W_]|[\u0300-\u036f\u0900-\u0dff])+[+#]*|[^\\s_]")
_FEW = 20


class PhraseSearch:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first: dict[str, dict[int, set[tuple[str, ...]]]] = defaultdict(lambda: defaultdict(set))
        for phrase in phrases:
            if tokens := tuple(map(fold, _TOKEN.findall(straightened(phrase)))):
                self._by_first[tokens[0]][len(tokens)].add(tokens)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """In order, and the longest where several start together."""
        text = straightened(text)
        folded = fold(text) if len(self._by_first) <= _FEW else None
        if folded is not None and not any(first in folded for first in self._by_first):
            return
        found = list(_TOKEN.finditer(text))
        tokens, at = [fold(each[0]) for each in found], 0
        while at < len(tokens):
            phrases = self._by_first.get(tokens[at], {})
            size = max((size for size in phrases if tuple(tokens[at : at + size]) in phrases[size]), default=0)
            if size:
                yield found[at].start(), found[at + size - 1].end()
            at += size or 1

    def within(self, text: str) -> bool:
        return next(self.spans(text), None) is not None

    def removed(self, text: str) -> str:
        parts, kept = list[str](), 0
        for start, end in self.spans(text):
            parts += text[kept:start], ERASED
            kept = end
        return "".join(parts) + text[kept:]
