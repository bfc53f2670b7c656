"""Text as a model would understand it, whatever was done to keep it from a filter."""

import base64
import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from doxa.language.screening.token_formats import has_long_run

# Cyrillic, Greek, and Latin small capitals and variants.
_ALIKE = dict(
    zip(
        "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0456\u0458\u0455\u0501\u04bb\u04cf"
        "\u03b1\u03b2\u03b5\u03b7\u03b9\u03ba\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7"
        "\u1d00\u0299\u1d04\u1d05\u1d07\ua730\u0262\u029c\u026a\u1d0a\u1d0b\u029f\u1d0d\u0274\u1d0f\u1d18\u0280\ua731"
        "\u1d1b\u1d1c\u1d20\u1d21\u028f\u1d22\u0131\u0261\u0251\u0578\u057d\u0585\u2018\u2019\u201c\u201d\u2013\u2014",
        "abekmhopctyxijsdhlabenikvoptuxabcdefghijklmnoprstuvwyziganuo''\"\"--",
        strict=True,
    )
) | dict(zip("\u039d\u0397\u039c\u03a5\u0396", "nhmyz", strict=True))
_FOREIGN = re.compile("[^\x00-\x7f]+")
_TAGS = re.compile("[\U000e0020-\U000e007e]+")
_SELECTORS = re.compile("[\U000e0110-\U000e016e]{8,}")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2}))")
_ENTITY = re.compile(r"&#(?:\d{1,7}(?!\d)|x[0-9a-fA-F]{1,6});?|&[a-z]{2,8};")
_JOINT = re.compile(r"""["'] ?\+ ?["']""")
_PERCENT = re.compile("%[2-7][0-9a-fA-F]")
_ENCODED = re.compile(r"[A-Za-z0-9+/_-][A-Za-z0-9+/_-]{23,}(?:\r?\n[A-Za-z0-9+/]{24,})*")
_HEX = re.compile(r"(?:[0-9a-fA-F]{2} ?){16,}")
_HEX_LETTERS = re.compile("20 ?[467][0-9a-fA-F] ?[267]")


@lru_cache(maxsize=8192)
def _plain_letter(letter: str) -> str:
    if "\U000e0020" <= letter <= "\U000e007e":
        return chr(ord(letter) - 0xE0000)
    for first in (0x1F150, 0x1F170, 0x1F1E6):  # the enclosed alphabets that NFKD leaves alone
        if 0 <= ord(letter) - first < 26:
            return chr(ord(letter) - first + ord("a"))
    if "\uac00" <= letter <= "\ud7a3":
        return letter
    if letter in "\u115f\u1160\u3164\uffa0":
        return ""
    parts = unicodedata.normalize("NFKD", _ALIKE.get(letter, letter)).casefold()
    if len(parts) > 4:
        return " "
    kinds = ((each, unicodedata.category(each)) for each in parts)
    return "".join(
        _ALIKE.get(each, each if each.isascii() or kind[0] in "LNM" else " ")
        for each, kind in kinds
        if kind not in ("Mn", "Me", "Cf")
    )


def plain(text: str) -> str:
    """In lower case, without accents or invisible characters, and with look-alike letters made Latin."""
    if not text.isascii():
        text = _FOREIGN.sub(lambda found: "".join(map(_plain_letter, found[0])), text)
    return text.lower()


def misspellings(word: str) -> Iterator[str]:
    """With an inner letter left out, doubled or swapped with the next, or with digits for letters."""
    for at in range(1, len(word) - 1):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield from (before + after, before + letter * 2 + after, before + after[0] + letter + after[1:])
    yield word.translate(str.maketrans("oiea", "0134"))


def readings(text: str) -> Iterator[str]:
    """The text, and what it says with one layer of encoding taken off."""
    yield text
    if not text.isascii():
        if "\u200b" in text:
            yield text.replace("\u200b", " ")
        if tagged := _TAGS.findall(text):
            yield " ".join(tagged)
        if selected := _SELECTORS.findall(text):
            yield "".join(chr(ord(each) - 0xE0100 + 16) for each in "".join(selected))
    unescaped = text
    if "%" in text and _PERCENT.search(text):
        unescaped = unquote(unescaped)
    if "&" in text:
        unescaped = _ENTITY.sub(lambda found: html.unescape(found[0]), unescaped)
    if "\\" in text:
        unescaped = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), unescaped).replace("\\n", "\n")
    if "+" in text:
        unescaped = _JOINT.sub("", unescaped)
    if unescaped != text:
        yield unescaped
    decoded = [_from_base64(run) for run in _ENCODED.findall(text)] if has_long_run(text) else []
    if _HEX_LETTERS.search(text):
        decoded += map(bytes.fromhex, _HEX.findall(text))
    if decoded:
        texts = (each.decode(errors="replace") for each in decoded)
        if legible := [each for each in texts if each.count("\ufffd") * 10 < len(each)]:
            yield ". ".join(legible)


def _from_base64(run: str) -> bytes:
    run = "".join(run.split())
    return base64.urlsafe_b64decode(run[: len(run) - (len(run) % 4 == 1)] + "==")
