"""Stored text as text: in Markdown, in a wikilink and in front matter, for Obsidian and its common plugins."""

import re

LONE_UNDERSCORE = r"(?<![^\W_])_|_(?![^\W_])"
"""One between two letters or digits starts no emphasis."""
ENTITY_START = r"&(?=#|\w+;)"

_UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f"
_HIDDEN = re.compile(rf"\r\n|[{_UNPRINTABLE}]")
_ADDRESS_OR_FIELD = r":(?=[^\s\d])|(?<=:):|(?<=[wW]{3})\."
"""What would make a link of `https://x` or `www.x`, or a field for Dataview of `name:: value`."""
_MARKUP = re.compile(rf"[\\`*\[\]<>#$%=~^|{{}}@]|{LONE_UNDERSCORE}|{ENTITY_START}|{_ADDRESS_OR_FIELD}")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_IN_LINK = re.compile(rf"[\\`*\[\]<>$%~^|{{}}]|(?<![^\W_])#|#(?=\S)|==+|:(?=[:/])|{LONE_UNDERSCORE}|{ENTITY_START}")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_IN_YAML = re.compile(rf'["\\\[\]<%`{_UNPRINTABLE}]')
_PROPERTY_LINK = re.compile(r"\s*!?\[(\[.*\]\]|.*\]\(.*\))\s*", re.DOTALL)


def visible(text: str) -> str:
    """On one line, with control characters, invisible ones and changes of direction spelt out."""
    marks = {"\n": "↵", "\r\n": "↵", "\t": "⇥"}
    return _HIDDEN.sub(lambda found: marks.get(found[0]) or f"<U+{ord(found[0]):04X}>", text)


def inline(text: str) -> str:
    """Markdown that shows `visible(text)` and does nothing else, anywhere but at the start of a line."""
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0]) or f"\\{found[0]}", visible(text))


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
    return '"' + _IN_YAML.sub(lambda found: _yaml_escape(ord(found[0])), inert) + '"'


def _yaml_escape(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
