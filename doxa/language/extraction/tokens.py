"""Text as words that know where they stand."""

import re
from typing import NamedTuple

HIDDEN = "\ufffc"
"""Stands for each character of what is not the speaker's own, so that offsets stay."""

_LETTERS = r"[\w\u0300-\u036f]+"
_TOKEN = re.compile(
    r"\b(?:(?:[Dd]r|Mrs?|Ms|Prof|St|Mt|vs)\.|(?:[A-Za-z]\.){2,5}|[A-ZÀ-Þ]\.(?= [A-ZÀ-Þ]))|"
    rf"[$€£]?{_LETTERS}(?:(?:[-'\u2019./&@]|(?<=\d)(?::(?=\d)|,(?=\d{{3}}\b))){_LETTERS})*(?:\+\+|#|%)?|{HIDDEN}+|\S"
)
_CLITIC = re.compile(r"(.+?)(n't|'m|'re|'ve|'ll|'d|'s)")
_IN_FULL = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}
_UNMARKED = {"im": 1, "ive": 1, "dont": 2, "doesnt": 4, "didnt": 3, "isnt": 2, "arent": 3, "havent": 4, "wasnt": 3}
_SPELT = {"favourite": "favorite", "fave": "favorite", "fav": "favorite", "&": "and", "\u2013": "-", "\u2014": "-"}


class Token(NamedTuple):
    word: str
    """In lower case, and in full where the text has a contraction."""
    text: str
    start: int
    end: int


def tokens_in(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text, start, len(text) if end is None else end):
        written, (first, last) = found[0], found.span()
        word = written.lower().replace("\u2019", "'")
        if (cut := _UNMARKED.get(word)) and written != "IM":
            word = f"{word[:cut]}n't" if word.endswith("nt") else f"i'{word[1:]}"
        if "'" in word and (parts := _CLITIC.fullmatch(word)):
            cut = cut or len(written) - len(parts[2])
            tokens.append(Token(parts[1], written[:cut], first, first + cut))
            tokens.append(Token(_IN_FULL[parts[2]], written[cut:], first + cut, last))
        else:
            tokens.append(Token(HIDDEN if word[0] == HIDDEN else _SPELT.get(word, word), written, first, last))
    return tokens


def words_in(text: str) -> tuple[str, ...]:
    """Of a phrase, which may go on from a word before it, as "'s name" does."""
    if possessive := re.match(r"\s*['\u2019]s\b", text):
        return ("'s", *(each.word for each in tokens_in(text, possessive.end())))
    return tuple(each.word for each in tokens_in(text))


class Phrases:
    """A set of phrases, to find in a sentence."""

    def __init__(self, listed: str) -> None:
        self._all = {words for each in listed.split("|") if (words := words_in(each))}
        self._longest: dict[str, int] = {}
        for each in self._all:
            self._longest[each[0]] = max(len(each), self._longest.get(each[0], 0))

    def end(self, words: tuple[str, ...], at: int) -> int:
        """Of the longest that starts there, or 0."""
        if at < len(words) and (most := self._longest.get(words[at])):
            for end in range(min(at + most, len(words)), at, -1):
                if words[at:end] in self._all:
                    return end
        return 0

    def within(self, words: tuple[str, ...], start: int = 0, end: int | None = None) -> bool:
        return any(self.end(words, at) for at in range(start, len(words) if end is None else end))
