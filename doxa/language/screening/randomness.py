"""Tells text that a machine generated at random from words, names and identifiers."""

import re

_PART = re.compile(r"[A-Za-z0-9]+")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_NUMBER = re.compile(r"[0-9]+")
_HEX = re.compile(r"[0-9a-fA-F-]+")


def is_generated(text: str) -> bool:
    """Whether most of it is random, as in `k3Jd9_xQ2pLm84Zt`, and unlike `Llama2ForCausalLM-v2-final`."""
    if 2 * sum(len(part) for part in _PART.findall(text) if _is_random(part)) >= len(text):
        return True
    return _changes_case_every(3.0, text)


def could_be_generated(text: str) -> bool:
    """A lower bar, which only text made of words fails to meet."""
    return any(len(part) >= 20 or _is_random(part) for part in _PART.findall(text)) or _changes_case_every(4.0, text)


def is_hex(text: str) -> bool:
    """Hashes and UUIDs are random too, and are seldom secret."""
    return bool(_HEX.fullmatch(text))


def _is_random(part: str) -> bool:
    """Random letters and digits change between upper case, lower case and digits more often than words do."""
    if len(part) < 7:
        return False
    if part.isdigit():
        return len(part) >= 10
    pieces = _PIECE.findall(part)
    if len(pieces) >= 3 and len(part) < 3.4 * len(pieces):
        return True
    if part.islower() or part.isupper():
        return len(_NUMBER.findall(part)) >= 2 or len(part) >= 20
    return len(_NUMBER.findall(part)) >= 3 or max(map(len, pieces)) >= 20


def _changes_case_every(characters: float, text: str) -> bool:
    """For a text in which dashes and underscores fell so that no part is long enough to judge."""
    return not text.islower() and not text.isupper() and len(text) < characters * len(_PIECE.findall(text))
