"""Compares a document with what the space holds of it: which parts are new, and which an edit took out."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import USER
from doxa.core.text import hash_of
from doxa.core.time import Instant, rfc3339
from doxa.importer.locations import Kinship, kinship, masked
from doxa.importer.part_keys import MarkedPart, keyed
from doxa.importer.readers.conversations.observations import Attribution, storable_name, storable_turns
from doxa.importer.readers.conversations.turns import HELD_CHARS, Turn
from doxa.importer.readers.documents.files import Document
from doxa.importer.readers.documents.front_matter import front_matter
from doxa.importer.readers.documents.parts import blocks_of
from doxa.importer.readers.input_file import Place, Row, refusing_unreadable
from doxa.importer.stored_documents import StoredDocument, StoredDocuments, StoredPart
from doxa.ingest.commit.screen import without_credentials
from doxa.language.phrase_search import ERASED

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
    parts: list[MarkedPart]


class _Comparison(NamedTuple):
    document: StoredDocument
    new: list[MarkedPart]
    kept: list[StoredPart]
    left: list[StoredPart]
    moved: list[StoredPart]
    """Those of `left` whose words are now under other headings."""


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
    for bare, parts in list(blocks_of(lines, front_matter(lines))):  # too many are refused before any is screened
        bare_marks, marked = [], []
        for piece in storable_turns(file, bare):
            ranks[said := hash_of(None, None, without_credentials(piece.text), None, None)] += 1
            bare_marks.append(hash_of(said, ranks[said]))
        for part in parts:
            words = without_credentials(part.words)
            for n, piece in enumerate(storable_turns(file, Turn(Place(part.line), part.text))):
                mark = hash_of(words if piece.text == part.words else without_credentials(piece.text))[:16]
                marked.append(MarkedPart(part._replace(text=piece.text), mark, hash_of(words, n), bare_marks[0]))
        yield _Block(bare_marks, bare.metadata["heading"] if bare.metadata else None, marked)


class _Edition:
    """A document as it is now."""

    def __init__(self, file: Document, attribution: Attribution, blocks: list[_Block], date: Instant | None) -> None:
        self._file, self._attribution, self._blocks, self._date = file, attribution, blocks, date
        self._size = sum(len(each.parts) for each in blocks)
        self._location = without_credentials(masked(file.location.encode(errors="replace").decode()))
        self._name = PurePath(file.name).name
        self._stem = without_credentials(storable_name(PurePath(file.name).stem)) or "conversation"
        self._kinship_with = cache(lambda other: kinship(self._location, other, file.local))

    def edit(self, stored: StoredDocuments) -> Edit:
        session, opening = self._attribution.session, self._blocks[0].bare_marks[0][:4] if self._blocks else ""
        found = self._continued(stored.in_session(session) if session else stored.named_after(self._stem, opening))
        if not (found or self._size):
            return Edit(None, [], 0, [])
        if not found:
            new = (
                stored.new_in_session(session, "session", session, self._location)
                if session
                else stored.new_named_after(self._stem, opening, self._location)
            )
            found = _Comparison(new, [each for block in self._blocks for each in block.parts], [], [], [])
        document = found.document
        document.taken = True
        parts = keyed(found.new, document, stored)
        if len(parts) < len(found.new):
            self._file.notices["withdrawn"] = (
                "Parts whose words were withdrawn from this document are left out. To store one again, reword it."
            )
        session = session or (document.session_for(self._stem) if parts else document.session)
        rows = [(Place(each.part.line), self._row(each, key, session)) for key, each in parts]
        outdated = _OWN if len(found.kept) >= len(found.left) else (Kinship.SAME,)  # else it may be an excerpt
        removed = [each.id for each in found.left if self._kinship(each) in outdated]
        if rows and not (found.kept or found.moved) and len(removed) > 1:
            self._file.notices["replaced"] = (
                "Nothing is left of what was imported from this path before, so all of that is stale. "
                "If this is another document, revert the import, and import it under another name."
            )
        return Edit(session, rows, self._size - len(rows), removed)

    def _continued(self, documents: list[StoredDocument]) -> _Comparison | None:
        """The one that came from this very file, or else the one that has most in common with it."""
        own = [each for each in documents if Kinship.SAME in map(self._kinship_with, each.locations & {self._location})]
        words = {mark for block in self._blocks for mark in (*block.bare_marks, *(each.words for each in block.parts))}
        others = (each for each in documents if not each.taken and any(part.words in words for part in each.fresh))
        compared = map(self._compare, own) if own else filter(self._continues, map(self._compare, others))
        return max(compared, key=lambda each: (len(each.kept), len(each.moved), -len(each.left)), default=None)

    def _continues(self, found: _Comparison) -> bool:
        """Sharing parts with another file's document is safe, as a file outdates only those that came from it."""
        shared, gone = [*found.kept, *found.moved], len(found.left) - len(found.moved)
        known = self._size - len(found.new) + len(found.moved)
        if not shared or (len(shared) < gone and (len(shared) == 1 or known < self._size / 2)):
            return False
        kinds = {self._kinship(each) for each in shared}
        if Kinship.LIKELY in kinds:
            return True
        if Kinship.OTHER in kinds or any(each.date not in (None, self._date) for each in shared):
            return False
        return Kinship.RENAMED in kinds or not found.left

    def _kinship(self, part: StoredPart) -> Kinship:
        if part.location:
            return self._kinship_with(part.location)
        by_name = part.source == self._name or (part.source == self._attribution.source and part.stem == self._stem)
        return Kinship.LIKELY if by_name else Kinship.RENAMED

    def _compare(self, document: StoredDocument) -> _Comparison:
        """A part that has lost a sentence to an erasure stays as it is, whatever its headings now are."""
        fresh = sorted(document.fresh, key=lambda each: self._kinship(each) not in _OWN)
        unmatched, lacking, kept = defaultdict[str, deque[StoredPart]](deque), list[MarkedPart](), list[StoredPart]()
        for stored in (*fresh, *document.erased_stale):
            unmatched[stored.mark].append(stored)
        for block in self._blocks:
            bare = [unmatched[mark][0] for mark in block.bare_marks if unmatched.get(mark)]
            if len(bare) == len(block.bare_marks) and all(it.erased or it.heading == block.heading for it in bare):
                kept += (unmatched[mark].popleft() for mark in block.bare_marks)
                continue
            for each in block.parts:
                if unmatched.get(each.mark):
                    kept.append(unmatched[each.mark].popleft())
                else:
                    lacking.append(each)
        new, moved = list[MarkedPart](), list[StoredPart]()
        rest = [each for parts in unmatched.values() for each in parts]
        for each, (former, is_sure) in zip(lacking, _formers(lacking, rest), strict=True):
            if former and former.erased and ERASED not in each.part.text:
                kept.append(former)
            else:
                new.append(each._replace(replaces=is_sure))
                moved += [former] if former else []
        staying = {each.id for each in (*kept, *document.erased_stale)}
        return _Comparison(document, new, kept, [each for each in rest if each.id not in staying], moved)

    def _row(self, marked: MarkedPart, key: str, session: str) -> Row:
        part = marked.part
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
            "metadata": {"file": self._location, "mark": marked.mark, **under},
        }
        return {field: value for field, value in row.items() if value}


def _formers(parts: list[MarkedPart], stored: list[StoredPart]) -> list[tuple[StoredPart | None, bool]]:
    """For each part, a stored one with its words, by preference under its nearest heading, and whether that is sure."""
    by_heading = defaultdict[tuple[str, str | None], deque[StoredPart]](deque)
    for each in stored:
        by_heading[each.words, each.heading].append(each)
    places = (by_heading.get((each.words, next(reversed(each.part.headings), None))) for each in parts)
    nearest = [alike.popleft() if alike else None for alike in places]
    by_words = defaultdict[str, deque[StoredPart]](deque)
    for (words, _), alike in by_heading.items():
        by_words[words] += alike
    wanted = Counter(each.words for each, former in zip(parts, nearest, strict=True) if not former)
    enough = {words for words, count in wanted.items() if count <= len(by_words[words])}
    return [
        (former, True)
        if former
        else (alike.popleft() if (alike := by_words[each.words]) else None, each.words in enough)
        for each, former in zip(parts, nearest, strict=True)
    ]
