"""The writes. Each field is one commit."""

from typing import Annotated

import strawberry

from doxa.core.time import Time
from doxa.ingest import importing, ontology_edit, recording, repairs, reverting
from doxa.ingest.transaction import Receipt
from doxa.ingest.write import Request
from doxa.resolvers.commit import Commit, ImportedBatch, commits_of
from doxa.resolvers.context import Info
from doxa.schema.fields import field
from doxa.schema.plain import RefusedRow
from doxa.schema.scalars import JSON
from doxa.schema.write_inputs import ClaimInput, ObservationInput, RevertTarget, WithdrawTarget, each_checked

Retry = Annotated[
    str | None,
    strawberry.argument(description="A retry with the same key gets the first reply; with other input, a CONFLICT."),
]


def _commit(info: Info, receipt: Receipt) -> Commit:
    if receipt.commit.revision == receipt.commit.as_of:  # else a dry run
        info.context.stored[info.path.key] = receipt.commit.revision
    return commits_of(info.context, receipt.snapshot, [receipt.commit])[0]


@strawberry.type(
    description="Each field is one commit. Results are nullable so that one failure does not hide the others."
)
class Mutation:
    @field("Add observations and claims. The first write to a space creates it.")
    def record(
        self,
        info: Info,
        space: str = "default",
        claims: list[ClaimInput] | None = None,
        observations: list[ObservationInput] | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
        reason: str | None = None,
    ) -> Commit | None:
        receipt = recording.record(
            Request(info.context.link, space, reason, idempotency_key, dry_run),
            each_checked("claims", claims, ClaimInput.checked),
            each_checked("observations", observations, ObservationInput.checked),
        )
        return _commit(info, receipt)

    @field("It stopped being true, by default now.")
    def end(
        self,
        info: Info,
        claim: strawberry.ID,
        space: str = "default",
        at: Time | None = None,
        reason: str | None = None,
        source: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request(info.context.link, space, reason, idempotency_key, dry_run)
        return _commit(info, repairs.end(request, claim, at, source))

    @field("It was never true: withdraw every statement behind the claim.")
    def retract(
        self,
        info: Info,
        claim: strawberry.ID,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        return _commit(
            info, repairs.retract(Request(info.context.link, space, reason, idempotency_key, dry_run), claim)
        )

    @field("Retract and record in one commit, keeping the link between the two.")
    def correct(
        self,
        info: Info,
        claim: strawberry.ID,
        replacement: ClaimInput,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request(info.context.link, space, reason, idempotency_key, dry_run)
        return _commit(info, repairs.correct(request, claim, replacement.checked()))

    @field("Take back one statement, one observation, or all that a source said.")
    def withdraw(
        self,
        info: Info,
        target: WithdrawTarget,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request(info.context.link, space, reason, idempotency_key, dry_run)
        kind, given = next((name, given) for name, given in vars(target).items() if given)
        return _commit(info, repairs.withdraw(request, repairs.Withdrawal(kind), given.value))

    @field("Undo a commit or a whole import, as a new commit, and free its keys.")
    def revert(
        self,
        info: Info,
        target: RevertTarget,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request(info.context.link, space, reason, idempotency_key, dry_run)
        if target.import_id:
            return _commit(info, reverting.revert_import(request, target.import_id.value))
        return _commit(info, reverting.revert_commit(request, target.revision.value if target.revision else 0))

    @field("Add or replace the ontology document of this name, and derive claims again.")
    def put_ontology(
        self,
        info: Info,
        name: str,
        turtle: str,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request(info.context.link, space, reason, idempotency_key, dry_run)
        return _commit(info, ontology_edit.put_ontology(request, name, turtle))

    @field("One batch of `doxa import`. A bad row is reported, and the others go in.")
    def import_batch(
        self,
        info: Info,
        name: Annotated[str, strawberry.argument(description="The file's name, and the default source.")],
        fingerprint: Annotated[str, strawberry.argument(description="The same for all batches of one file.")],
        rows: Annotated[
            JSON,
            strawberry.argument(
                description="Objects with the fields of ClaimInput, and `rank`: n for the nth equal row of the file."
            ),
        ],
        last: Annotated[bool, strawberry.argument(description="This batch finishes the import.")],
        space: str = "default",
    ) -> ImportedBatch | None:
        batch = importing.ImportBatch(name, fingerprint, rows, last)
        receipt, tally = importing.import_batch(Request(info.context.link, space), batch)
        refused = [
            RefusedRow(index=n, code=error.code, message=error.message) for n, error in sorted(tally.refused.items())
        ]
        return ImportedBatch(commit=_commit(info, receipt), added=tally.added, known=tally.known, refused=refused)
