"""Differences of spelling that a search ignores, beyond those that Unicode's own normal forms remove."""

import re
import unicodedata
from collections.abc import Iterable

_LATIN_LETTERS = range(0xC0, 0x2B0)
_VARIANT = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS |OPEN )?([A-Z]|AE|OE)(?: WITH .*| BAR)?")
_OWN_LETTERS = {"þ": "th", "ð": "d", "ŋ": "n", "ə": "e", "ǝ": "e", "ĸ": "k"}
"""Those whose names in Unicode do not say which plain letters stand for them."""
_PLAIN = str.maketrans(_OWN_LETTERS) | {
    code: found[1].lower() for code in _LATIN_LETTERS if (found := _VARIANT.fullmatch(unicodedata.name(chr(code))))
}
_ACCENTED = (("\u00c0", "\u0370"), ("\u1e00", "\u1f00"))
_ACCENT = re.compile("[\u0300-\u036f]")
_ESCAPE = r"(?:\x1b|\u241b|\^\[|#033|\\{1,4}(?:e|033|x1[bB]|u001[bB]))"
"""The escape character, and the ways in which logs and source code write it."""
_TERMINAL_CODE = re.compile(rf"{_ESCAPE}\[[0-9;:?]{{0,64}}(?:[mK]|(?P<moves>[A-Za-z]))|\x1b\(B")


def plain_letters(word: str) -> str:
    """Of a word in lower case: "søren" as "soren". Other scripts than Latin stay as they are."""
    return word.translate(_PLAIN)


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFKC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def accented_ranges(names: Iterable[str]) -> list[list[str]]:
    """The ranges of a sorted index that hold all other spellings of these plain names.

    Such a spelling agrees with the name up to its first letter that is not plain.
    """
    prefixes = sorted({name[:size] for name in names for size in range(len(name) + 1)})
    return [[prefix + first, prefix + end] for prefix in prefixes for first, end in _ACCENTED]


def without_colour_codes(text: str) -> str:
    """A colour may change inside a word. A code that moves the cursor parts two words."""
    if "[" not in text and "\x1b" not in text:
        return text
    return _TERMINAL_CODE.sub(lambda found: " " if found["moves"] else "", text)
