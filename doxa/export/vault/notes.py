"""The notes of a vault: a pure function of a space's contents and of the names that are free."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from enum import IntEnum

from doxa.export.vault import limits
from doxa.export.vault.contents import Claim, Contents, Entity, Snapshot
from doxa.export.vault.file_names import CONTINUED, ENTITIES, Paths, folded, stem
from doxa.export.vault.list_entries import EntryFormatter, time
from doxa.export.vault.markdown_text import inline, wikilink
from doxa.export.vault.pages import Entry, Note, Page, pages

_INDEX, _QUEUE = "Index", "Review queue"
_KINDS = {"CHANGE": "Changes", "QUARANTINE": "In quarantine", "REBUTTAL": "Rebutted", "CONFLICT": "Conflicts"}
_EARLIEST = datetime.min.replace(tzinfo=UTC)


class _Section(IntEnum):
    CURRENT = 0
    INCOMING = 1
    FUTURE = 2
    HISTORY = 3
    RETRACTED = 4


def vault_pages(contents: Contents, paths: Paths) -> Iterator[Page]:
    for note in _notes(contents, paths):
        yield from pages(note, contents.snapshot.space, paths)


def _notes(contents: Contents, paths: Paths) -> Iterator[Note]:
    # Ids rise with time, so a new entity never takes the file of an older one.
    entities = sorted(contents.entities.values())
    places = {each.id: _place(each, paths) for each in entities}
    links = {each.id: wikilink(places[each.id], each.name) for each in entities}
    formatter = EntryFormatter(contents, links)
    about: dict[str, list[Claim]] = defaultdict(list)
    for claim in contents.claims.values():
        for end in {claim.subject, claim.object or claim.subject}:
            about[end].append(claim)
    for entity in entities:
        yield _entity_note(entity, places[entity.id], about[entity.id], contents.snapshot, formatter)
    queue = _queue_note(contents, paths.take("review-queue", "", _QUEUE, "Doxa"), formatter)
    yield queue
    yield from _index_notes(contents, paths, links, queue)


def _place(entity: Entity, paths: Paths) -> str:
    keys = (stem(key, limits.KEY_BYTES) for key in entity.keys[:1])
    return paths.take(entity.id, ENTITIES, stem(entity.name), *keys, entity.id)


def _entity_note(entity: Entity, path: str, claims: list[Claim], snapshot: Snapshot, formatter: EntryFormatter) -> Note:
    current, incoming = "Current claims", "Current claims that point here"
    if snapshot.named:
        current, incoming = f"Claims at {time(snapshot.at)}", f"Claims that point here at {time(snapshot.at)}"
    headings = (current, incoming, "Yet to begin", "History", "Retracted")

    def order(claim: Claim) -> tuple[_Section, bool, str, datetime, str]:
        start, end = claim.period
        of_another = claim.subject != entity.id
        section = _section(claim, of_another, snapshot.at)
        return section, of_another, claim.predicate.casefold(), start or end or _EARLIEST, claim.id

    ordered = sorted((order(claim), claim) for claim in claims)
    entries = [Entry(headings[key[0]], formatter.claim(claim, entity.id)) for key, claim in ordered]
    if ordered[0][0][0] > _Section.INCOMING:
        entries.insert(0, Entry(current, "None."))
    renamed = [] if path == f"{ENTITIES}/{entity.name}.md" else [entity.name]
    names = {"Also known as": entity.aliases, "Keys": entity.keys}
    paragraphs = [f"{what}: {' · '.join(map(inline, texts))}".rstrip() for what, texts in names.items() if texts]
    properties = {"aliases": [*renamed, *entity.aliases], "doxa-keys": list(entity.keys)}
    return Note(entity.id, path, entity.name, properties, paragraphs, entries)


def _section(claim: Claim, incoming: bool, at: datetime) -> _Section:
    start, end = claim.period
    if claim.status == "DEPRECATED":
        return _Section.RETRACTED
    if end and (not start or end <= at):  # with only its end known, a claim holds at no instant
        return _Section.HISTORY
    if start and start > at:
        return _Section.FUTURE
    return _Section.INCOMING if incoming else _Section.CURRENT


def _queue_note(contents: Contents, path: str, formatter: EntryFormatter) -> Note:
    count, listed = contents.queue_count, len(contents.queue)
    paragraphs = ["Nothing waits for review."]
    if count:
        cut_off = f" The first {listed:,} are listed." if listed < count else ""
        paragraphs = [
            f"Waiting for a decision: {count:,}.{cut_off}",
            "Decide with `doxa review accept ID` or `doxa review reject ID`, and this vault's `--space`.",
        ]
    entries = [Entry(_KINDS[item.kind], formatter.item(item)) for item in contents.queue]
    return Note("review-queue", path, _QUEUE, {}, paragraphs, entries)


def _index_notes(contents: Contents, paths: Paths, links: Mapping[str, str], queue: Note) -> Iterator[Note]:
    """It has no counts or revision, which any write would change. A long one is split by initial, to the same end."""
    snapshot, path = contents.snapshot, paths.take("index", "", _INDEX, "Doxa")
    pinned = ""
    if snapshot.named:
        pinned = f", as known at revision {snapshot.revision}, with the claims at {time(snapshot.at)}"
    paragraphs = [
        f"The Doxa space “{inline(snapshot.space)}”{pinned}.",
        "`doxa vault` writes these notes. It leaves alone any that you edit, and nothing here goes back to Doxa.",
        f"What waits for a decision is in the {wikilink(queue.path, _QUEUE)}.",
    ]
    initials: dict[str, list[Entry]] = defaultdict(list)
    for entity in sorted(contents.entities.values(), key=lambda each: (folded(each.name), each.id)):
        keys = "".join(f" · {inline(key)}".rstrip() for key in entity.keys[:1])
        initials[_initial(entity.name)].append(Entry("Entities", f"- {links[entity.id]}{keys}"))
    entries = []
    for initial in sorted(initials, key=lambda each: (len(each), each)):
        if len(contents.entities) <= limits.PAGE_ENTRIES:
            entries += initials[initial]
            continue
        id, title = f"index-{initial.lower()}", f"{_INDEX}, {initial}"
        part = paths.take(id, CONTINUED, title, "Doxa")
        yield Note(id, part, title, {}, [f"Part of the {wikilink(path, _INDEX)}."], initials[initial])
        entries.append(Entry("Entities", f"- {wikilink(part, initial)}"))
    yield Note("index", path, _INDEX, {}, paragraphs, entries)


def _initial(name: str) -> str:
    letter = unicodedata.normalize("NFKD", name)[0].upper()
    return letter if letter.isascii() and letter.isalpha() and len(letter) == 1 else "Other"
