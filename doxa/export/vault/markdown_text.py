"""Stored text as text: in Markdown, in a wikilink and in front matter, for Obsidian and its common plugins."""

import html
import re

from doxa.core.unprintable import spell_out

LONE_UNDERSCORE = r"(?<![^\W_])_|_(?![^\W_])"
"""One between two letters or digits starts no emphasis."""
ENTITY_START = r"&(?=#|\w+;)"

_MARKS = {"\n": "↵", "\t": "⇥"}
_ADDRESS_OR_FIELD = r":(?=[^\s\d])|(?<=:):|(?<=[wW]{3})\."
"""What would make a link of `https://x` or `www.x`, or a field for Dataview of `name:: value`."""
_MARKUP = re.compile(rf"[\\`*\[\]<>#$%=~^|{{}}@]|{LONE_UNDERSCORE}|{ENTITY_START}|{_ADDRESS_OR_FIELD}")
_IN_LINK = re.compile(rf"[\\`*\[\]<>$%~^|{{}}]|(?<![^\W_])#|#(?=\S)|==+|:(?=[:/])|{LONE_UNDERSCORE}|{ENTITY_START}")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_IN_YAML = re.compile(r'["\\\[\]<%`]')
_PROPERTY_LINK = re.compile(r"\s*!?\[(\[.*\]\]|.*\]\(.*\))\s*", re.DOTALL)


def visible(text: str) -> str:
    """On one line, with control characters, invisible ones and changes of direction spelt out."""
    return spell_out(text.replace("\r\n", "\n"), _mark)


def _mark(character: str) -> str:
    return _MARKS.get(character) or f"<U+{ord(character):04X}>"


def inline(text: str) -> str:
    """Markdown that shows `visible(text)` and does nothing else, anywhere but at the start of a line."""
    return _MARKUP.sub(lambda found: html.escape(found[0]) if found[0] in "<>&" else f"\\{found[0]}", visible(text))


def label(text: str) -> str:
    """A wikilink knows no escapes, so what could be markup gives way to its full-width twin."""
    return _IN_LINK.sub(lambda found: found[0].translate(_FULL_WIDTH), visible(text))


def wikilink(path: str, text: str) -> str:
    """With its folder, so that a user's note of the same name is not taken for it."""
    bare = path.removesuffix(".md")
    # Obsidian would take `Node.js` for a file of that type.
    target = path if re.search(r"\.\w+$", bare) else bare
    return f"[[{target}]]" if target == text else f"[[{target}|{label(text)}]]"


def yaml_string(text: str) -> str:
    """It reads back exactly, unless all of it is a link: Obsidian follows such a property however it is quoted."""
    inert = label(text) if _PROPERTY_LINK.fullmatch(text) else text
    escaped = _IN_YAML.sub(lambda found: _yaml_escape(found[0]), inert)
    return f'"{spell_out(escaped, _yaml_escape)}"'


def _yaml_escape(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
