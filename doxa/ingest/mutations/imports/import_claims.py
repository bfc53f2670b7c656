"""One batch of an import, as one commit. A bad row is reported, and the others go in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core.errors import DoxaError, bad_input
from doxa.core.ids import Kind
from doxa.core.text import check_filled, fold, hash_of
from doxa.core.time import Instant
from doxa.core.values import is_iri
from doxa.ingest.commit.admission import Admission, Circumstances, Draft, draft_of
from doxa.ingest.commit.builtin_ontology import present_ontology
from doxa.ingest.commit.inputs import ObservationInput
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.records import Key
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.rows import Ranks, claim_from_row
from doxa.ingest.commit.screen import check_harmless_name, check_own_id
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.imports.import_notes import ImportNotes, store_notes
from doxa.ingest.mutations.observations import add_observation
from doxa.ingest.mutations.record import check_batch
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.term_names import local_part
from doxa.queries.log.commits import Operation
from doxa.store.codec import OPEN, read_time

_MOST_REFUSED = 2_000_000_000
"""With a batch's own, they fit in GraphQL's Int."""


class ImportBatch(NamedTuple):
    name: str
    """The default source."""
    fingerprint: str
    """With the name, it tells an interrupted import that is run again from a new one."""
    rows: object
    last: bool
    notes: ImportNotes | None = None
    refused_count: int = 0
    """Of the file's rows that are not in this batch."""


@dataclass(slots=True)
class Tally:
    added: int = 0
    known: int = 0
    stale: int = 0
    refused: dict[int, DoxaError] = field(default_factory=dict)

    def count(self, rows: int, added: int) -> None:
        self.added, self.known = added, rows - added - len(self.refused)


def import_batch(request: Request, batch: ImportBatch) -> tuple[Receipt, Tally]:
    name, rows = checked_batch(batch, "ClaimInput")
    drafts, malformed = _drafts(request.space, name, rows)
    released = _released_keys(request, drafts)
    sources = {fold(batch.notes.source)} if batch.notes else set()
    lookup = Lookup(keys={key for _, key in released}, sources=sources)
    for draft in drafts.values():
        draft.look_up(lookup)
    tally = Tally()

    def stage(write: Write) -> Outcome:
        run = RunningImport(write, batch._replace(name=name))
        admission, tally.refused = Admission(write), dict(malformed)
        known = _stored_by_release(write, released)
        for index, draft in drafts.items():
            try:
                if index not in known and not admission.check(draft):
                    admission.propose(draft, circumstances_of(write, draft, run.observed_at))
            except DoxaError as error:
                tally.refused[index] = error
        admission.settle()
        tally.count(len(rows), len(write.workspace.added) - admission.typings)
        return Outcome(import_id=run.note(refused=len(tally.refused)))

    return run_write(request, Job(Operation.IMPORT, stage, None, lookup)), tally


def checked_batch(batch: ImportBatch, kind: str) -> tuple[str, list[object]]:
    name = check_harmless_name("name", batch.name)
    check_own_id("fingerprint", check_filled("fingerprint", batch.fingerprint))
    if not isinstance(batch.rows, list):
        raise bad_input(f"rows is not a list. Send a list of objects with the fields of {kind}.")
    check_batch(len(batch.rows))
    if not 0 <= batch.refused_count <= _MOST_REFUSED:
        raise bad_input(f"refusedCount is {batch.refused_count}. Give a number from 0 to {_MOST_REFUSED:,}.")
    return name, batch.rows


class RunningImport:
    """The import that a batch is part of: the one under way with its name and fingerprint, or else a new one."""

    def __init__(self, write: Write, batch: ImportBatch) -> None:
        self._write, self._batch = write, batch
        self._named = {"name": batch.name, "fingerprint": batch.fingerprint}
        running = write.connection.run(cypher("running_import"), space=write.space, **self._named)
        self.id: str = running[0]["id"] if running else write.ids.new(Kind.IMPORT)
        self._handle: str | None = running[0]["handle"] if running else None
        self.observed_at = read_time(running[0]["observedAt"]) if running else write.time

    def note(self, last: bool | None = None, refused: int | None = None) -> str | None:
        """Once the rows are in, of which the batch has `refused` some. Gives its id, unless it has stored nothing."""
        write, id, last = self._write, self.id, self._batch.last if last is None else last
        finished = {"finishedIn": write.revision if last else OPEN}
        if last and refused is not None:
            finished["refusedCount"] = self._batch.refused_count + refused
        if last and self._batch.notes:
            store_notes(write, self._batch.notes, id, is_running=bool(self._handle))
        if self._handle and last:
            write.delta.handles[id] = self._handle
            write.delta.update_node(id, finished)
            write.changes.unlisted = True
        elif write.has_changes and not self._handle:
            fields = {"id": id, **self._named, "observedAt": self.observed_at}
            write.delta.node(id, "Import", {"space": write.space, "revision": write.revision, **fields, **finished})
        return id if self._handle or write.has_changes else None


def rank_of(row: object) -> int | None:
    """Takes it out of the row."""
    if not isinstance(rank := row.pop("rank", None) if isinstance(row, dict) else None, int | None):
        raise bad_input("rank is not a whole number. Count equal rows from 1.")
    return rank


def _drafts(space: str, name: str, rows: Sequence[object]) -> tuple[dict[int, Draft], dict[int, DoxaError]]:
    """A row without a key gets one from its source, its content and its rank among equal rows."""
    drafts, malformed, ranks = {}, {}, Ranks()
    for index, row in enumerate(rows):
        try:
            rank = rank_of(row)
            draft = draft_of(space, claim_from_row(row), name)
        except DoxaError as error:
            malformed[index] = error
            continue
        if not draft.key:
            content = draft.claim.content(draft.source)
            draft = draft._replace(key=Key(hash_of(space, "row", content, rank or ranks.next(content)), content))
        drafts[index] = draft
    return drafts, malformed


def _released_keys(request: Request, drafts: Mapping[int, Draft]) -> list[tuple[int, str]]:
    """The other keys that release 0.1.0 may have given to each triple.

    It dropped a literal's language and datatype, and gave a property its short name even if a built-in one had that.
    """
    triples = {index: draft for index, draft in drafts.items() if draft.claim.rdf}
    names = {claim.predicate: {claim.predicate} for claim, *_ in triples.values()}
    if iris := list(filter(is_iri, names)):
        ontology = present_ontology(request.connection, request.space)
        for iri in iris:
            short = [local_part(iri), *(known.name for known in [ontology.predicate(iri)] if known)]
            names[iri].update(filter(compile_ontology([]).predicate, short))
    return [
        (index, hash_of(request.space, "row", claim.content(source, released_as=name), 1))
        for index, (claim, source, *_) in triples.items()
        for name in names[claim.predicate]
        if name != claim.predicate or claim.value_type.distinction
    ]


def _stored_by_release(write: Write, keys: Sequence[tuple[int, str]]) -> set[int]:
    """The rows which that release has stored. A statement with an RDF form is newer, and is of another triple."""
    if not (found := [(index, write.locked.keys[key].target) for index, key in keys if key in write.locked.keys]):
        return set()
    stored = (each.statement for each in write.loader.find_statements("ids", {id for _, id in found}))
    earlier = {each.id for each in stored if not each.rdf}
    return {index for index, id in found if id in earlier}


def circumstances_of(write: Write, draft: Draft, observed_at: Instant) -> Circumstances:
    """A row has no observation to quote from, so its quote becomes one."""
    if draft.claim.observed_at:
        observed_at = draft.claim.observed_at.start
    if (quote := draft.claim.quote) is None:
        return Circumstances(observed_at)
    observation = ObservationInput(quote, source=draft.source)
    return add_observation(write, observation, observed_at)._replace(span=(0, len(observation.text)))
