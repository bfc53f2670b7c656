"""The words of a text that look like a PIN, a password or a key, and how strongly."""

import re
from collections.abc import Iterator
from enum import Flag, auto

from doxa.language.screening.randomness import is_generated, is_hex
from doxa.language.screening.secret_values import is_odd, is_placeholder


class Shape(Flag):
    NUMBER = auto()  # 4821, 12-34-56
    NAME = auto()  # blue_fox_12, and whatever else is more often the name of a thing
    WITH_DIGIT = auto()  # hunter22, but also OpenVPN3 and a user's name
    NUMBERED = auto()  # Winter2024
    UNUSUAL = auto()  # Tulip47!
    GENERATED = auto()  # at least 16 random letters and digits
    HEX = auto()
    UUID = auto()


# Scripts from Hebrew on end a word as a space does, since some of them are written without spaces.
_IN_WORD = r"""[^\s\0"'`,;:=|()<>\[\]{}\\\u00ab\u00bb\u0590-\U0010ffff]"""
_PLAIN = r"[A-Z*]{0,11}+[a-z.*/?-]{0,19}+!?"
_WORD = re.compile(rf"(?<!{_IN_WORD})(?!{_PLAIN}(?!{_IN_WORD})){_IN_WORD}{{3,}}+(?:==?(?![^\s\"'`,;.)&]))?")
_NEXT_PARAMETER = re.compile(r"&[\w-]{1,30}\Z")
_ACCOUNT_AND_SLASH = re.compile(r"[a-z][a-z0-9]{2,20}/(?=[^/]{5,40}\Z)")

_NUMBER = re.compile(r"\d{3,8}[#*]?|\d{1,4}(?:-\d{1,4}){1,3}")
_DATE = re.compile(r"(?:19|20)\d\d-\d\d(?:-\d\d|\Z)|\d\d?-\d\d?-(?:19|20)\d\d")
_UUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_ALPHABET_OF_KEYS = re.compile(r"(?=.*\d|.{24})[\w+/~.-]{16,}=*", re.ASCII)
_NAME_OF_A_THING = re.compile(
    r"""
      [A-Z]+-\d[\d-]*\Z | [@#$%~] | \d+[a-z]+\Z | [a-z-]+\#\d{3,}\Z  # a ticket, a handle, an amount
    | [a-z][\w.+-]{2,}@[a-z][a-z0-9.-]*\Z | .*\w\.\w | .*\*\*  # an address, a file, a version
    | [a-z\d]*(?:_[a-z\d]*)+(?:![rs])?\Z | [A-Z\d]*(?:_[A-Z\d]+)+\Z | [a-z]+![rs]\Z | password[12]\Z  # code
    | (?:[a-z\d]+-){2}[a-z\d-]+\Z | (?:Ctrl|Alt|Cmd)\+  # a host, a shortcut, and below, a standard
    | (?i:.*(?:oauth|pbkdf|pkcs|x509|base\d\d|sha-?\d|aes-?\d|argon2|25519|ipv\d|utf-?\d|[a-z]365\Z|fido2|wpa\d))
    """,
    re.VERBOSE,
)
_SYMBOL = re.compile(r"[!@#$%^&*?]")
_LETTER, _DIGIT, _DIGITS = re.compile(r"[^\W\d_]"), re.compile(r"\d"), re.compile(r"\d{3}")
_LONG_WORD, _VERSION = re.compile(r"[a-z]{4,}"), re.compile(r"\b\d+\.\d+\b")


def shaped_words(text: str) -> Iterator[tuple[int, int, Shape]]:
    """The start, end and shape of each word that has one."""
    for found in _WORD.finditer(text):
        word, following = found[0], text[found.end() : found.end() + 1]
        if following == "=":
            word = _NEXT_PARAMETER.sub("", word)
        is_name = following in ("(", "[", "=") and word == found[0] and not is_hex(word)  # of a function or a variable
        if is_name or word.startswith("//"):
            continue
        word = word.rstrip(".?*")
        end = found.start() + len(word)
        word = word[account.end() :] if (account := _ACCOUNT_AND_SLASH.match(word)) else word.lstrip("*")
        if shape := shape_of(word):
            yield end - len(word), end, shape


def shape_of(word: str) -> Shape | None:
    """None for a plain word, a placeholder, a date or a path."""
    if len(word) > 4096 or _DATE.match(word):
        return None
    if _NUMBER.fullmatch(word):
        return Shape.NUMBER
    shape = _shape_of_key(word) or _shape_of_password(word)
    return shape if shape and not is_placeholder(word.lstrip("/")) else None


def _shape_of_key(word: str) -> Shape | None:
    if not _ALPHABET_OF_KEYS.fullmatch(word):
        return None
    if _UUID.fullmatch(word):
        return Shape.UUID
    if word.startswith("0x"):
        return Shape.HEX if len(word) == 66 else None  # a wallet's private key, and not its address
    if is_hex(word):
        return Shape.HEX if _LETTER.search(word) else None
    is_mostly_words = 5 * sum(map(len, _LONG_WORD.findall(word))) > 2 * len(word)
    is_name = (is_mostly_words and not (word.islower() and word.isalnum())) or _VERSION.search(word)
    return Shape.GENERATED if is_generated(word) and not is_name and not word.startswith("--") else None


def _shape_of_password(word: str) -> Shape | None:
    if not 5 <= len(word) <= 64 or word[0] == "-" or "/" in word or len(_LETTER.findall(word)) < 3:
        return None
    is_random = len(word) >= 12 and word.isalnum() and is_generated(word)
    if not is_random and not is_odd(word):
        return None
    if len(word) < 6 or _NAME_OF_A_THING.match(word) or is_hex(word):
        return Shape.NAME
    if len(word) >= 8 and _SYMBOL.search(word) and _DIGIT.search(word):
        return Shape.UNUSUAL
    is_likely = _SYMBOL.search(word) or _DIGITS.search(word) or is_random
    could_be_name = word.isalnum() and (word.islower() or word.isupper()) and word[-1].isdigit()  # ann2024, ESP8266
    return Shape.NUMBERED if is_likely and not could_be_name else Shape.WITH_DIGIT
