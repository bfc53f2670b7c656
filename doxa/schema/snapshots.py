"""The types by which a source's snapshots are imported and listed."""

from typing import Self

import strawberry

from doxa.core.errors import bad_input
from doxa.core.row_sets import split_hashes
from doxa.ingest.mutations.imports.snapshots.import_snapshot import Whole
from doxa.queries.source_snapshots.comparison import Comparison
from doxa.queries.source_snapshots.stored import SnapshotView
from doxa.schema.scalars import JSON, Moment


@strawberry.type(description="A file that is its source's whole word at a date.")
class SourceSnapshot:
    source: str
    date: Moment
    claim_count: int
    import_id: strawberry.ID

    @classmethod
    def of(cls, view: SnapshotView) -> Self:
        import_id = strawberry.ID(view.import_id)
        return cls(source=view.source, date=Moment(view.date), claim_count=view.claim_count, import_id=import_id)


@strawberry.type(description="How a file differs from its source's last snapshot up to its date.")
class SnapshotComparison:
    states: str = strawberry.field(description="A letter for each row: it stays (s), returns (r) or is new (n).")
    unstored: JSON = strawberry.field(description="The places of rows that stay, yet must be sent as new ones are.")
    missing: JSON = strawberry.field(description="For each row that would end, its predicate, subject's names and id.")
    earlier_date: Moment | None
    names: JSON = strawberry.field(description="By key, the names of the source's entities.")
    is_first: bool = strawberry.field(description="The source has said nothing that this snapshot could end.")

    @classmethod
    def of(cls, found: Comparison) -> Self:
        return cls(
            states=found.states,
            unstored=JSON(found.unstored),
            missing=JSON(found.missing),
            earlier_date=None if found.earlier_date is None else Moment(found.earlier_date),
            names=JSON(found.names),
            is_first=found.is_first,
        )


@strawberry.input(description="What the last call of a snapshot says of the whole file.")
class WholeSnapshot:
    hashes: str = strawberry.field(description="Of all its rows, joined.")
    names: JSON | None = strawberry.field(default=None, description="By key, those that differ from the space's.")
    after: str = strawberry.field(default="", description="The `next` of the call before.")
    force: bool = strawberry.field(
        default=False, description="Refused rows count as absent, and an untrusted source may end what is believed."
    )

    def checked(self) -> Whole:
        names: object = {} if self.names is None else self.names
        if not (isinstance(names, dict) and all(isinstance(each, str) for each in names.values())):
            raise bad_input("names is not an object of texts. Give each key with its name.")
        return Whole(split_hashes(self.hashes), names, self.after, self.force)
