"""The batches of `doxa import`."""

from typing import Annotated

import strawberry

from doxa.core.errors import DoxaError
from doxa.core.time import Time
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.transaction import Receipt
from doxa.ingest.mutations.imports.import_claims import ImportBatch, Tally, import_batch
from doxa.ingest.mutations.imports.import_observations import import_observations
from doxa.ingest.mutations.imports.snapshots.import_snapshot import import_snapshot
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit, ImportedBatch
from doxa.resolvers.writes.shared import Extract, commit_of
from doxa.schema.fields import field
from doxa.schema.imported import ImportNotes, MappingInput
from doxa.schema.plain import RefusedRow
from doxa.schema.scalars import JSON
from doxa.schema.snapshots import WholeSnapshot

_ROWS = "Objects with the fields of {}, and `rank`: n for the nth equal row of the file."
Name = Annotated[str, strawberry.argument(description="The file's name, and the default source.")]
Fingerprint = Annotated[str, strawberry.argument(description="The same for all batches of one file.")]
Last = Annotated[bool, strawberry.argument(description="This batch finishes the import.")]
RefusedCount = Annotated[
    int, strawberry.argument(description="With the last batch: how many of the file's other rows were refused.")
]
Claims = Annotated[
    JSON,
    strawberry.argument(
        description=_ROWS.format("ClaimInput, `observed_at`, `last_listed`, `absent_from` and `rdf` as in Evidence")
    ),
]
Observations = Annotated[JSON, strawberry.argument(description=_ROWS.format("ObservationInput but `claims`"))]
Removed = Annotated[
    list[strawberry.ID] | None,
    strawberry.argument(description="The observations that an edit took out of the document. They become stale."),
]


IsFirst = Annotated[
    bool, strawberry.argument(description="As `compareSnapshot` says. Else rows wait for the last batch.")
]
Whole = Annotated[WholeSnapshot | None, strawberry.argument(description="It makes this the last batch.")]


@strawberry.type
class ImportedSnapshot:
    commit: Commit
    refused: list[RefusedRow]
    renamed: int
    next: str | None = strawberry.field(
        description="If it is set, send `whole` again, with this as `after` and no rows."
    )


@strawberry.type
class ImportMutation:
    @field("One batch of a snapshot, as `doxa import --snapshot` and /import send it. See `compareSnapshot`.")
    def import_snapshot(
        self,
        info: Info,
        name: Name,
        fingerprint: Fingerprint,
        source: str,
        date: Time,
        rows: Claims,
        whole: Whole = None,
        mapping: MappingInput | None = None,
        is_first: IsFirst = False,
        space: str = "default",
        dry_run: bool = False,
    ) -> ImportedSnapshot | None:
        request = Request.checked(info.context.connection, space, dry_run=dry_run)
        batch = ImportBatch(name, fingerprint, rows, bool(whole), ImportNotes(source=source, mapping=mapping).checked())
        checked = whole.checked() if whole else None
        receipt, progress = import_snapshot(request, batch, source, date.start, checked, is_first)
        commit, refused = commit_of(info, receipt), _refusals(progress.refused)
        return ImportedSnapshot(commit=commit, refused=refused, renamed=progress.renamed, next=progress.next)

    @field("One batch of an import of claims. A bad row is reported, and the others go in.")
    def import_claims(
        self,
        info: Info,
        name: Name,
        fingerprint: Fingerprint,
        rows: Claims,
        last: Last,
        notes: ImportNotes | None = None,
        space: str = "default",
        dry_run: bool = False,
        refused_count: RefusedCount = 0,
    ) -> ImportedBatch | None:
        request = Request.checked(info.context.connection, space, dry_run=dry_run)
        batch = ImportBatch(name, fingerprint, rows, last, notes.checked() if notes else None, refused_count)
        return _imported(info, *import_batch(request, batch))

    @field("The same for observations. The commit lists those that are new, and the claims extracted from them.")
    def import_observations(
        self,
        info: Info,
        name: Name,
        fingerprint: Fingerprint,
        rows: Observations,
        last: Last,
        space: str = "default",
        extract: Extract = False,
        dry_run: bool = False,
        removed: Removed = None,
        refused_count: RefusedCount = 0,
    ) -> ImportedBatch | None:
        request = Request.checked(info.context.connection, space, dry_run=dry_run)
        batch = ImportBatch(name, fingerprint, rows, last, refused_count=refused_count)
        return _imported(info, *import_observations(request, batch, extract, removed or ()))


def _refusals(refused: dict[int, DoxaError]) -> list[RefusedRow]:
    return [RefusedRow(index=n, code=each.code, message=each.message) for n, each in sorted(refused.items())]


def _imported(info: Info, receipt: Receipt, tally: Tally) -> ImportedBatch:
    refused = _refusals(tally.refused)
    return ImportedBatch(
        commit=commit_of(info, receipt), added=tally.added, known=tally.known, stale=tally.stale, refused=refused
    )
