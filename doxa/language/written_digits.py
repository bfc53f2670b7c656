"""Numbers and dates that are typed in full-width characters, or in another script's digits."""

import re
import unicodedata

ARABIC_MARKS = ("\u066b", "\u066c")
"""The decimal mark and the mark between thousands. Unlike a point and a comma, each has only that meaning."""

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u061c\u200e\u200f"))
_SEPARATORS = str.maketrans("\u066b\u066c\u060c\u2212\u2010\u2011\u3000", ".,,--- ")
_TO_ASCII = {**_FULL_WIDTH, **_DIRECTION_MARKS, **_SEPARATORS}
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")


def ascii_digits(text: str) -> str:
    """The text with ASCII's digits, signs and separators. NFKC is not used, since it would turn 10² into 102."""
    if text.isascii():
        return text
    return _OTHER_DIGIT.sub(lambda found: str(unicodedata.decimal(found[0])), text.translate(_TO_ASCII))


def has_own_digits(text: str) -> bool:
    """Whether it has the digits of another script, as Thai or Persian. Full-width digits are the Latin ones."""
    return bool(_OTHER_DIGIT.search(text.translate(_FULL_WIDTH)))
