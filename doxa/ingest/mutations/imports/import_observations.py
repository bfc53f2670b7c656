"""One batch of an import of observations, such as the turns of a conversation."""

from collections.abc import Callable, Sequence
from typing import Any

from doxa.core import limits
from doxa.core.entity_names import USER
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.properties import Ontology
from doxa.core.text import check_filled, fold, hash_of
from doxa.core.time import parse_time
from doxa.ingest.commit.admission import Admission
from doxa.ingest.commit.builtin_ontology import present_ontology
from doxa.ingest.commit.inputs import ObservationInput
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.records import Key
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.rows import Ranks, letters, text_cell
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.imports.import_claims import ImportBatch, RunningImport, Tally, checked_batch, rank_of
from doxa.ingest.mutations.imports.removals import mark_removed
from doxa.ingest.mutations.observations import ObservationAdmission, Prepared, prepare
from doxa.queries.log.commits import Operation


def import_observations(
    request: Request, batch: ImportBatch, extract: bool, removed: Sequence[str] = ()
) -> tuple[Receipt, Tally]:
    """Its results are the observations that are new, and the claims that were extracted from them.

    With `removed`, the batch is one edit of a document: what it takes out ends just when what it puts in starts.
    """
    limits.at_most("Observations removed in one call", len(removed), limits.BATCH_SIZE, "Send them in several calls.")
    removed = [check_filled("An observation's id", id) for id in removed]
    name, rows = checked_batch(batch, "ObservationInput")
    ontology = present_ontology(request.connection, request.space) if extract else None
    prepared, malformed, ranks, lookup, tally = (
        dict[int, Prepared](),
        dict[int, DoxaError](),
        Ranks(),
        Lookup(),
        Tally(),
    )
    for index, row in enumerate(rows):
        try:
            prepared[index] = _prepared(request, name, row, ontology, ranks)
            prepared[index].look_up(lookup)
        except DoxaError as error:
            malformed[index] = error

    def stage(write: Write) -> Outcome:
        run, admission = RunningImport(write, batch._replace(name=name)), Admission(write)
        observation_admission, tally.refused = (
            ObservationAdmission(write, 0 if removed else len(prepared)),
            dict(malformed),
        )
        for index, each in prepared.items():
            try:
                observation_admission.observe(each)
            except DoxaError as error:
                tally.refused[index] = error
        if removed:
            new = observation_admission.added
            at = min([write.time, *(circumstances.observed_at for _, circumstances in new)])
            by_id = {circumstances.observation or "": each for each, circumstances in new}
            tally.stale = mark_removed(write, removed, at, by_id)
        statements = observation_admission.extract(admission)
        equals = admission.settle()
        tally.count(len(rows), len(observation_admission.added))
        added = [circumstances.observation or "" for _, circumstances in observation_admission.added]
        import_id = run.note(refused=len(tally.refused))
        return Outcome([equals.get(id, id) for id in statements], observations=added, import_id=import_id)

    return run_write(request, Job(Operation.IMPORT, stage, None, lookup, len(prepared))), tally


def _prepared(request: Request, name: str, row: object, ontology: Ontology | None, ranks: Ranks) -> Prepared:
    """A row without a key gets one from its content and its rank among equal rows."""
    rank, said = rank_of(row), _observation(row, name, request.author)
    found = prepare(request, said, ontology, None)
    if found.key:
        return found
    content = hash_of(fold(found.source), said.speaker, said.session, said.observed_at, said.text)
    return found._replace(key=Key(hash_of(request.space, "turn", content, rank or ranks.next(content)), content))


def _observation(row: object, file: str, caller: str) -> ObservationInput:
    """What `user` says has the same source as what the caller records on their word, so the two never dispute."""
    if not isinstance(row, dict):
        raise bad_input(f"{shown(row)} is not an object. Write one observation as one JSON object.")
    fields: dict[str, Any] = {}
    for column, cell in row.items():
        if not (field := _BY_LETTERS.get(letters(column))):
            raise bad_input(f"{shown(column)} is not a field of an observation. They are {', '.join(_FIELDS)}.")
        try:
            fields |= {} if cell is None else {field: _FIELDS[field](cell)}
        except DoxaError as error:
            raise error.within(field) from None
    if "text" not in fields:
        raise bad_input("text is missing. Fill it in.")
    fields.setdefault("source", caller if fields.get("speaker") == USER else file)
    time = fields.pop("observed_at", None)
    observation = ObservationInput(**fields, observed_at=time and time.start)
    observation.utc_offset_minutes = time.utc_offset_minutes if time else 0
    return observation


def _texts(cell: object) -> list[str]:
    return list(map(text_cell, cell if isinstance(cell, list) else [cell]))


_FIELDS: dict[str, Callable[[object], object]] = {
    **dict.fromkeys(("text", "key", "source", "speaker", "session"), text_cell),
    "observed_at": lambda cell: parse_time(text_cell(cell)),
    "tags": _texts,
    "paths": _texts,
    "metadata": lambda cell: cell,
}
_BY_LETTERS = {letters(field): field for field in _FIELDS}
