"""Names that may be one thing's. They are only ever suggested."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import combinations, product
from typing import NamedTuple

from doxa.core.text import fold, straightened


class Likeness(Enum):
    """The likeliest first."""

    SPELLING = "SPELLING"
    TYPO = "TYPO"
    SHORTENED = "SHORTENED"
    PART = "PART"
    NAMESAKE = "NAMESAKE"


class NearPair(NamedTuple):
    a: int
    b: int
    likeness: Likeness


_CROWD = 20
"""What more names than this have in common says nothing about any two."""
_RIVAL_READINGS = 3
"""A short form that fits more names than this stands for none."""
_TYPO_WORD, _TYPO_NAME = 4, (6, 60)
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0dff])+[+#]*")
_ACCENT = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"\d+")
_ROMAN = re.compile("[ivx]+")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "&": " and "})
_LEADING = frozenset("the dr mr mrs ms prof sir".split())
_TRAILING = frozenset("inc incorporated ltd limited llc plc corp corporation co company gmbh ag".split())
_LINKING = frozenset("of and the for".split())


class _Form(NamedTuple):
    at: int
    folded: str
    words: list[str]
    numbers: tuple[str, ...]
    """Names whose numbers differ are never near: Gate 14 and Gate 15."""


def near_pairs(names: Sequence[str], among: set[int] | None = None) -> list[NearPair]:
    """Pairs of places in `names`, the likeliest first. With `among`, only those that have one of these."""
    forms = [_form(at, name) for at, name in enumerate(names)]
    lengths = None if among is None else {len("".join(forms[at].words)) + step for at in among for step in (0, 1)}
    namesakes = list(_sharing((form.folded, form.at) for form in forms))
    found: dict[tuple[int, int], Likeness] = dict.fromkeys(namesakes, Likeness.NAMESAKE)
    for likeness, pairs in (
        (Likeness.SPELLING, _sharing((key, form.at) for form in forms for key in _spellings(form))),
        (Likeness.TYPO, _typos(forms, lengths)),
        (Likeness.SHORTENED, _short_forms(forms, ((key, form) for form in forms for key in _shortenings(form)))),
        (Likeness.PART, _short_forms(forms, ((key, form) for form in forms for key in _parts(form)))),
    ):
        for pair in pairs:
            found.setdefault(pair, likeness)
    ranks = {likeness: rank for rank, likeness in enumerate(Likeness)}
    kept = (NearPair(*pair, likeness) for pair, likeness in found.items() if among is None or among.intersection(pair))
    return sorted(kept, key=lambda each: (ranks[each.likeness], forms[each.a].folded, forms[each.b].folded, each[:2]))


def _form(at: int, name: str) -> _Form:
    folded = fold(name)
    plain = folded if folded.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", folded))
    words = _WORD.findall(straightened(plain).translate(_PLAIN).replace("'", ""))
    while len(words) > 1 and (words[0] in _LEADING or words[-1] in _TRAILING):
        words.pop(0 if words[0] in _LEADING else -1)
    return _Form(at, folded, words, tuple(_NUMBER.findall(plain)))


def _sharing(keyed: Iterable[tuple[Hashable, int]]) -> Iterator[tuple[int, int]]:
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for key, at in keyed:
        groups[key].append(at)
    for group in groups.values():
        if 1 < len(group) <= _CROWD:
            yield from combinations(sorted(set(group)), 2)


def _spellings(form: _Form) -> set[Hashable]:
    """Alike but for accents, punctuation, spaces, titles, legal forms and the order of words."""
    return {("".join(words), form.numbers) for words in (form.words, sorted(form.words)) if words}


def _typos(forms: Sequence[_Form], lengths: set[int] | None) -> Iterator[tuple[int, int]]:
    """One letter added, changed or moved: without it, the two are equal. One length at a time keeps this small."""
    by_length: dict[int, list[_Form]] = defaultdict(list)
    for form in forms:
        by_length[len("".join(form.words))].append(form)
    for length in range(*_TYPO_NAME):
        if lengths is None or length in lengths:
            shorter = ((("".join(form.words), form.numbers), form.at) for form in by_length[length - 1])
            cut = (((text, form.numbers), form.at) for form in by_length[length] for text in _less_a_letter(form.words))
            yield from _sharing((*shorter, *cut))


def _less_a_letter(words: list[str]) -> Iterator[str]:
    whole, start = "".join(words), 0
    for word in words:
        if len(word) >= _TYPO_WORD and word.isalpha() and not _ROMAN.fullmatch(word):
            yield from (whole[:at] + whole[at + 1 :] for at in range(start, start + len(word)))
        start += len(word)


def _shortenings(form: _Form) -> Iterator[str]:
    words = form.words
    if len(words) > 1 and not form.numbers and len(words[-1]) > 1:
        yield f"{words[0][0]} {words[-1]}"
        if len(words) > 2:
            yield f"{words[0]} {words[-1]}"
            yield " ".join([words[0], *(word[0] for word in words[1:-1]), words[-1]])
            yield " ".join([*(word[0] for word in words[:-1]), words[-1]])
            yield "".join(word[0] for word in words if word not in _LINKING)


def _parts(form: _Form) -> Iterator[str]:
    if 1 < len(form.words) <= 3 and not form.numbers:
        yield from (word for word in (form.words[0], form.words[-1]) if len(word) > 2)


def _short_forms(forms: Sequence[_Form], offered: Iterable[tuple[str, _Form]]) -> Iterator[tuple[int, int]]:
    whole: dict[str, list[int]] = defaultdict(list)
    for form in forms:
        whole[" ".join(form.words)].append(form.at)
    longer: dict[str, set[int]] = defaultdict(set)
    for short, form in offered:
        if short in whole and short != " ".join(form.words):
            longer[short].add(form.at)
    for short, long in longer.items():
        if len(long) <= _RIVAL_READINGS and len(whole[short]) <= _RIVAL_READINGS:
            yield from ((min(pair), max(pair)) for pair in product(whole[short], long))
