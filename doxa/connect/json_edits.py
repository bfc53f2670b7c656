"""Edits JSON, which may have comments and trailing commas, and leaves every other character as it is."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from doxa.core.errors import bad_input, shown

Place = tuple[str | int, ...]

DEPTH = 100
_GAP = re.compile(r"(?>[ \t\r\n]+|//[^\r\n]*|/\*.*?\*/)*+", re.DOTALL)
_DECODER = json.JSONDecoder()


@dataclass(slots=True)
class _Node:
    lead: int
    """Where its name starts, if it has one."""
    start: int
    end: int = 0
    value: Any = None
    children: list[tuple[str | int, "_Node"]] = field(default_factory=list)
    comma: int | None = None
    """Where the one after it is."""


def read(text: str) -> Any:
    return _parse(text).value


def put(text: str, place: Place, value: object) -> str:
    """Makes the objects that lead there. The length of a list, as the last step, appends to it."""
    node = root = _parse(text)
    for depth, step in enumerate(place):
        if not (child := _child(node, step)):
            for outer in reversed(place[depth + 1 :]):
                value = {outer: value} if isinstance(outer, str) else [value]
            return _append(text, root, node, step, value)
        node = child
    if node.value == value:
        return text
    return text[: node.start] + _written(text, root, value, _margin(text, node.lead)) + text[node.end :]


def remove(text: str, place: Place) -> str:
    parent = node = _parse(text)
    for step in place:
        if not (child := _child(node, step)):
            return text
        parent, node = node, child
    siblings = [each for _, each in parent.children]
    start = len(text[: node.lead].rstrip(" \t\r\n"))
    if "//" in text[text.rfind("\n", 0, start) + 1 : start] and not re.match(r",?[ \t]*\r?\n", text[node.end :]):
        start = node.lead  # what follows would become part of a comment
    if node.comma is not None:
        return text[:start] + text[node.end : node.comma] + text[node.comma + 1 :]
    if len(siblings) > 1 and (comma := siblings[-2].comma) is not None:
        return text[:comma] + text[comma + 1 : start] + text[node.end :]
    if not (text[parent.start + 1 : start] + text[node.end : parent.end - 1]).strip():
        return text[: parent.start + 1] + text[parent.end - 1 :]
    return text[:start] + text[node.end :]


def _child(node: _Node, step: str | int) -> _Node | None:
    found = [child for name, child in node.children if name == step]
    if len(found) > 1:
        raise bad_input(f"It has the name {shown(step)} twice. Keep one.")
    return found[0] if found else None


def _append(text: str, root: _Node, parent: _Node, step: str | int, value: object) -> str:
    last = parent.children[-1][1] if parent.children else None
    at = len(text[: parent.end - 1].rstrip(" \t\r\n"))
    outer = _margin(text, parent.lead)
    margin = _margin(text, last.lead) if last else outer + _indent(text, root)
    name = f"{json.dumps(step)}: " if isinstance(step, str) else ""
    if last and "\n" not in text[parent.start : parent.end]:
        added = " " + name + json.dumps(value, ensure_ascii=False)
    else:
        added = _newline(text) + margin + name + _written(text, root, value, margin)
    if not last:
        closing = text[at : parent.end - 1] if "\n" in text[at : parent.end] else _newline(text) + outer
        return text[:at] + added + closing + text[parent.end - 1 :]
    if last.comma is not None:
        return text[:at] + added + "," + text[at:]
    return text[: last.end] + "," + text[last.end : at] + added + text[at:]


def _written(text: str, root: _Node, value: object, margin: str) -> str:
    return json.dumps(value, ensure_ascii=False, indent=_indent(text, root)).replace("\n", _newline(text) + margin)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _margin(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indent(text: str, root: _Node) -> str:
    return (_margin(text, root.children[0][1].lead) if root.children else "") or "  "


def _parse(text: str) -> _Node:
    try:
        start = _skip(text, 0)
        root = _node(text, start, start, 0)
        if (end := _skip(text, root.end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
    except ValueError as error:
        raise bad_input(f"It is not valid JSON ({error}). Correct it.") from None
    return root


def _skip(text: str, at: int) -> int:
    found = _GAP.match(text, at)
    return found.end() if found else at


def _node(text: str, lead: int, start: int, depth: int) -> _Node:
    node = _Node(lead, start)
    if not (closer := {"{": "}", "[": "]"}.get(text[start : start + 1])):
        node.value, node.end = _DECODER.raw_decode(text, start)
        return node
    if depth >= DEPTH:
        raise json.JSONDecodeError(f"Nested more than {DEPTH} deep", text, start)
    at = _skip(text, start + 1)
    while not text.startswith(closer, at):
        name, begin = _name(text, at) if closer == "}" else (len(node.children), at)
        node.children.append((name, child := _node(text, at, begin, depth + 1)))
        if text.startswith(",", at := _skip(text, child.end)):
            child.comma, at = at, _skip(text, at + 1)
        elif not text.startswith(closer, at):
            raise json.JSONDecodeError(f"Expecting ',' or '{closer}'", text, at)
    values = [(name, child.value) for name, child in node.children]
    node.end, node.value = at + 1, dict(values) if closer == "}" else [value for _, value in values]
    return node


def _name(text: str, at: int) -> tuple[str, int]:
    """Also gives where its value starts."""
    if not text.startswith('"', at):
        raise json.JSONDecodeError("Expecting a name in double quotes", text, at)
    name, end = _DECODER.raw_decode(text, at)
    if not text.startswith(":", colon := _skip(text, end)):
        raise json.JSONDecodeError("Expecting ':'", text, colon)
    return name, _skip(text, colon + 1)
