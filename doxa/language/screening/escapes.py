"""Text with its escapes decoded, and the way back to offsets in the text as it was written.

Logs, JSON and URLs wrap a credential in escapes, so that it seems to be part of a longer word: `\\nghp_...`.
"""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass

_MOST_LAYERS = 3
"""A colour code inside JSON inside a URL has three."""

_AFTER_BRACKET = r"\[[0-9;:?]{0,24}[A-Za-z]"
# Each alternative begins with a literal, which lets the search skip ordinary text quickly.
_COLOUR_CODE = (
    rf"\x1b(?:{_AFTER_BRACKET}|\(B)?|\^\[{_AFTER_BRACKET}|\u241b{_AFTER_BRACKET}"
    r"|\[[0-9][0-9;]{0,23}m"  # what is left when the escape character was lost
)
_ESCAPE = re.compile(
    rf"{_COLOUR_CODE}"
    r"|\\\\{0,7}(?:(?:x|u(?=[0-9a-fA-F]{4}))(?P<hex>(?<=x)[0-9a-fA-F]{2}|(?<=u)[0-9a-fA-F]{4})"
    r"|(?:U000(?=[0-9a-fA-F]{5})|u\{)(?P<long_hex>[0-9a-fA-F]{1,5})\}?"
    r"|(?P<octal>[0-3][0-7]{2}|0)|(?P<letter>[abefnrtv\"'/]))"
    r"|%(?P<percent>[0-9a-fA-F]{2})"
    r"|#(?P<syslog>01[125]|033)"
    r"|&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});"
)
_LETTERS = {"a": " ", "b": " ", "e": "\x1b", "f": " ", "n": "\n", "r": "\r", "t": "\t", "v": " "}
_BREAK = re.compile(r"\\[nrt\"']|\x1b|(?:\\e|\\033|\\x1[bB]|\\u001[bB]|\^\[|#033|\u241b)\[|\[[0-9][0-9;]{0,23}m")


@dataclass(frozen=True, slots=True)
class _Layer:
    """Where each escape ends in the decoded text, and how many characters had been saved by then."""

    ends: list[int]
    saved: list[int]

    def before_decoding(self, offset: int) -> int:
        passed = bisect_right(self.ends, offset)
        return offset + (self.saved[passed - 1] if passed else 0)


@dataclass(frozen=True, slots=True)
class DecodedText:
    text: str
    layers: tuple[_Layer, ...] = ()

    def as_written(self, start: int, end: int) -> tuple[int, int]:
        """The span of the original text that this span was decoded from."""
        for layer in reversed(self.layers):
            start, end = layer.before_decoding(start), layer.before_decoding(end)
        return start, end


def unescaped(text: str, colour_code: str = " ") -> DecodedText:
    """Decodes backslash escapes, percent-encoding and HTML entities, and puts `colour_code` for each terminal code."""
    layers: list[_Layer] = []
    while len(layers) < _MOST_LAYERS and _ESCAPE.search(text):
        text, layer = _decode_layer(text, colour_code)
        layers.append(layer)
    return DecodedText(text, tuple(layers))


def has_break(text: str) -> bool:
    """Whether it holds an escaped line end, tab or quote, or a colour code. A value seldom runs on past one."""
    return bool(_BREAK.search(text))


def _decode_layer(text: str, colour_code: str) -> tuple[str, _Layer]:
    layer = _Layer([], [])

    def decode(escape: re.Match[str]) -> str:
        decoded = _character_of(escape) or colour_code
        saved = (layer.saved[-1] if layer.saved else 0) + len(escape[0]) - len(decoded)
        layer.ends.append(escape.end() - saved)
        layer.saved.append(saved)
        return decoded

    return _ESCAPE.sub(decode, text), layer


def _character_of(escape: re.Match[str]) -> str | None:
    """None for a colour code."""
    match escape.lastgroup:
        case None:
            return html.unescape(escape[0]) if escape[0].startswith("&") else None
        case "letter":
            return _LETTERS.get(escape["letter"], escape["letter"])
        case group:
            code = int(escape[group], 8 if group in ("octal", "syslog") else 16)
            return chr(code) if code else " "
