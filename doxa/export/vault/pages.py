"""Lays a note out as sealed files: one, or several where it is too long for Obsidian to open with ease."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from doxa.export.vault import limits
from doxa.export.vault.file_names import CONTINUED, Paths
from doxa.export.vault.markdown_text import inline, wikilink, yaml_string
from doxa.export.vault.seal import sealed


class Entry(NamedTuple):
    heading: str
    text: str


class Note(NamedTuple):
    """Its title and properties are stored text, and the rest is Markdown."""

    id: str
    path: str
    title: str
    properties: Mapping[str, Sequence[str]]
    paragraphs: Sequence[str]
    entries: Iterable[Entry]


class Page(NamedTuple):
    path: str
    text: str


def pages(note: Note, space: str, paths: Paths) -> Iterator[Page]:
    first, *rest = _parts(note.entries)
    name = note.path.rpartition("/")[2].removesuffix(".md")
    onward = []
    for number, part in enumerate(rest, 2):
        id = f"{note.id}-{number}"
        path = paths.take(id, CONTINUED, f"{name}, part {number}", "Doxa")
        back = f"Continued from {wikilink(note.path, note.title)}."
        yield _page(Note(id, path, f"{note.title}, part {number}", {}, [back], part), space)
        headings = "; ".join(dict.fromkeys(each.heading for each in part))
        onward.append(Entry("Continued", f"- {wikilink(path, f'Part {number}')}: {headings}"))
    yield _page(note._replace(entries=[*first, *onward]), space)


def _parts(entries: Iterable[Entry]) -> list[list[Entry]]:
    parts: list[list[Entry]] = [[]]
    size = 0
    for entry in entries:
        size += len(entry.text)
        if parts[-1] and (len(parts[-1]) == limits.PAGE_ENTRIES or size > limits.PAGE_CHARS):
            parts.append([])
            size = len(entry.text)
        parts[-1].append(entry)
    return parts


def _page(note: Note, space: str) -> Page:
    front = ["---", f"doxa-id: {note.id}", f"doxa-space: {yaml_string(space)}"]
    for name, values in note.properties.items():
        if values:
            front += [f"{name}:", *(f"  - {yaml_string(each)}" for each in values)]
    blocks = ["\n".join([*front, "---"]), f"# {inline(note.title)}", *note.paragraphs]
    for heading, entries in groupby(note.entries, lambda each: each.heading):
        blocks += [f"## {heading}", "\n".join(each.text for each in entries)]
    return Page(note.path, sealed(space, note.path, "\n\n".join(blocks) + "\n"))
