"""Compares a document with what the space holds of it: which parts are new, and which an edit took out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import USER
from doxa.core.text import hash_of
from doxa.core.time import Instant, rfc3339
from doxa.importer.locations import Kinship, kinship
from doxa.importer.readers.conversations.observations import Attribution, storable_name, storable_turns
from doxa.importer.readers.conversations.turns import HELD_CHARS, Turn
from doxa.importer.readers.documents.files import Document
from doxa.importer.readers.documents.front_matter import front_matter
from doxa.importer.readers.documents.parts import Part, blocks_of
from doxa.importer.readers.input_file import Place, Row, refusing_unreadable
from doxa.importer.stored_documents import StoredDocument, StoredDocuments, StoredPart
from doxa.ingest.commit.screen import without_credentials

_OWN = (Kinship.SAME, Kinship.LIKELY)


class Edit(NamedTuple):
    session: str | None
    rows: list[tuple[Place, Row]]
    known: int
    removed: list[str]
    """The ids of observations."""


class _Block(NamedTuple):
    bare_marks: list[str]
    """More than one only if it is too large for an observation."""
    heading: str | None
    parts: list[tuple[str, Part]]
    """Each with its mark."""


class _Comparison(NamedTuple):
    document: StoredDocument
    new: list[_Block]
    """With only the parts that the document lacks."""
    kept: list[StoredPart]
    left: list[StoredPart]


def edit_of(file: Document, attribution: Attribution, stored: StoredDocuments) -> Edit:
    lines = _lines(file)
    front = front_matter(lines)
    return _Edition(file, attribution, list(_blocks(file, lines)), file.time(front.date, Place(1))).edit(stored)


def _lines(file: Document) -> list[str]:
    file.position = file.size
    if file.kind:
        return file.markdown.split("\n")
    limits.at_most("Bytes in a text file", file.size, HELD_CHARS, "Split it.")
    with refusing_unreadable():
        return file.path.read_text(file.encoding, "replace").lstrip("\ufeff").removesuffix("\x1a").split("\n")


def _blocks(file: Document, lines: list[str]) -> Iterator[_Block]:
    """Keys hold the marks, so how they are made must not change."""
    ranks = Counter[str]()
    for bare, parts in blocks_of(lines, front_matter(lines)):
        bare_marks, marked = [], []
        for piece in storable_turns(file, bare):
            ranks[said := hash_of(None, None, without_credentials(piece.text), None, None)] += 1
            bare_marks.append(hash_of(said, ranks[said]))
        for part in parts:
            for piece in storable_turns(file, Turn(Place(part.line), part.text)):
                marked.append((hash_of(without_credentials(piece.text)), part._replace(text=piece.text)))
        yield _Block(bare_marks, bare.metadata["heading"] if bare.metadata else None, marked)


class _Edition:
    """A document as it is now."""

    def __init__(self, file: Document, attribution: Attribution, blocks: list[_Block], date: Instant | None) -> None:
        self._file, self._attribution, self._blocks, self._date = file, attribution, blocks, date
        self._size = _count(blocks)
        self._location = without_credentials(file.location.encode(errors="replace").decode())
        self._name = PurePath(file.name).name
        self._stem = without_credentials(storable_name(PurePath(file.name).stem)) or "conversation"
        self._kinship_with = cache(lambda other: kinship(self._location, other, file.local))

    def edit(self, stored: StoredDocuments) -> Edit:
        session, opening = self._attribution.session, self._blocks[0].bare_marks[0][:4] if self._blocks else ""
        found = self._continued(stored.in_session(session) if session else stored.named_after(self._stem, opening))
        if not (found or self._size):
            return Edit(None, [], 0, [])
        if not found:
            new = stored.new_in_session(session) if session else stored.new_named_after(self._stem, opening)
            found = _Comparison(new, self._blocks, [], [])
        document = found.document
        document.taken = True
        blocks = _without_withdrawn(found, stored)
        rows = [
            (Place(part.line), self._row(part, document.new_key(mark), document.session))
            for block in blocks
            for mark, part in block.parts
        ]
        removed = [each.id for each in found.left if self._kinship(document, each) in _OWN]
        if removed and rows and not found.kept and len(removed) > 1:
            self._file.notices["replaced"] = (
                "Nothing is left of what was imported from this path before, so all of that is stale. "
                "If this is another document, revert the import, and import it under another name."
            )
        return Edit(document.session, rows, self._size - len(rows), removed)

    def _continued(self, documents: list[StoredDocument]) -> _Comparison | None:
        """The one that came from this very file, or else the one that has most in common with it."""
        own = [each for each in documents if Kinship.SAME in map(self._kinship_with, each.locations & {self._location})]
        marks = {mark for block in self._blocks for mark in (*block.bare_marks, *(mark for mark, _ in block.parts))}
        others = (each for each in documents if not each.taken and any(part.mark in marks for part in each.fresh))
        compared = map(self._compare, own) if own else filter(self._continues, map(self._compare, others))
        return max(compared, key=lambda each: (len(each.kept), -len(each.left)), default=None)

    def _continues(self, found: _Comparison) -> bool:
        """Sharing parts with another file's document is safe, as a file outdates only those that came from it."""
        kept, known = len(found.kept), self._size - _count(found.new)
        if not kept or (kept < len(found.left) and (kept == 1 or known < self._size / 2)):
            return False
        kinds = {self._kinship(found.document, each) for each in found.kept}
        if Kinship.LIKELY in kinds:
            return True
        if Kinship.OTHER in kinds or any(each.date not in (None, self._date) for each in found.kept):
            return False
        return Kinship.RENAMED in kinds or not found.left

    def _kinship(self, document: StoredDocument, part: StoredPart) -> Kinship:
        if part.location:
            return self._kinship_with(part.location)
        by_name = part.source == self._name or (part.source == self._attribution.source and document.stem == self._stem)
        return Kinship.LIKELY if by_name else Kinship.RENAMED

    def _compare(self, document: StoredDocument) -> _Comparison:
        unmatched, new, kept = defaultdict[str, list[StoredPart]](list), list[_Block](), list[StoredPart]()
        for fresh in sorted(document.fresh, key=lambda each: self._kinship(document, each) in _OWN):
            unmatched[fresh.mark].append(fresh)
        for block in self._blocks:
            bare = [unmatched[mark][-1] for mark in block.bare_marks if unmatched.get(mark)]
            if len(bare) == len(block.bare_marks) and all(each.heading == block.heading for each in bare):
                kept += (unmatched[mark].pop() for mark in block.bare_marks)
                continue
            lacking = []
            for mark, part in block.parts:
                if unmatched.get(mark):
                    kept.append(unmatched[mark].pop())
                else:
                    lacking.append((mark, part))
            new.append(block._replace(parts=lacking))
        return _Comparison(document, new, kept, [part for parts in unmatched.values() for part in parts])

    def _row(self, part: Part, key: str, session: str) -> Row:
        headings = [title for each in part.headings if (title := storable_name(each))]
        under = {"heading": headings[-1], "headings": headings} if headings else {}
        user, source = self._attribution.user, self._attribution.source
        row = {
            "text": part.text,
            "key": key,
            "source": source or (None if user == USER else self._file.name),
            "speaker": user,
            "session": session,
            "observedAt": None if self._date is None else rfc3339(self._date),
            "metadata": {"file": self._location, **under},
        }
        return {field: value for field, value in row.items() if value}


def _count(blocks: list[_Block]) -> int:
    return sum(len(each.parts) for each in blocks)


def _without_withdrawn(found: _Comparison, stored: StoredDocuments) -> list[_Block]:
    """A block that was stored bare and then withdrawn stays out, though its parts would have other keys."""
    document = found.document
    blocks = [each for each in found.new if each.parts]
    keys = [f"turn:{document.bare_tag}:{each.bare_marks[0]}" for each in blocks]
    unlisted = [key for key in keys if key not in document.keys] if document.bare_tag else []
    if not unlisted or not (document.keys or any(stored.taken_keys(unlisted[:1]))):
        return blocks
    withdrawn = set(stored.taken_keys(unlisted))
    return [block for block, key in zip(blocks, keys, strict=True) if key not in withdrawn]
