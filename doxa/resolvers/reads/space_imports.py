"""The reads of a space by which the importer compares a file with its source's earlier ones."""

from typing import Annotated

import strawberry

from doxa.queries.imported.mappings import mappings
from doxa.queries.imported.rows import has_key_prefix, imported_rows, overlap
from doxa.queries.imported.series import series_of
from doxa.queries.snapshot import Snapshot
from doxa.resolvers.context import Context
from doxa.schema.fields import field
from doxa.schema.imported import ImportedRows, ImportOverlap, ImportSeries, SourceMapping
from doxa.schema.scalars import JSON

Entries = Annotated[list[str], strawberry.argument(description="Folded names and keys, as the importer writes them.")]
_ID_CHARS = 25


@strawberry.type
class SpaceImports:
    snapshot: strawberry.Private[Snapshot]
    context: strawberry.Private[Context]

    @field("The mappings that imports have left, of all sources or of one.")
    def mappings(self, source: str | None = None, first: int = 100, skip: int = 0) -> list[SourceMapping]:
        found = mappings(self.snapshot, first, skip, source)
        self.context.spend(len(found), sum(len(each.stored()) for each in found.values()))
        return [SourceMapping(source=name, **each._asdict()) for name, each in found.items()]

    @field("Whether an entity's key starts with this text. The importer finds a file's blank nodes by it.")
    def has_key_prefix(self, key: str) -> bool:
        return has_key_prefix(self.snapshot, key)

    @field("The first step of finding whether a file has changed: the imports that spoke of its subjects.")
    def import_overlap(self, entries: Entries, source: str | None = None) -> ImportOverlap:
        found = overlap(self.snapshot, entries, source)
        self.context.spend(1, _ID_CHARS * (3 * len(found.imports) + len(found.listed)))
        return ImportOverlap(imports=JSON(found.imports), listed=JSON(found.listed))

    @field("The second step: the series that have those imports, or a file of this name.")
    def import_series(
        self, name: str, source: str, fingerprint: str, imports: list[strawberry.ID] | None = None
    ) -> list[ImportSeries]:
        found = series_of(self.snapshot, name, source, fingerprint, imports or ())
        self.context.spend(len(found), _ID_CHARS * sum(len(each.imports) + len(each.kept) for each in found))
        return [ImportSeries.of(each) for each in found]

    @field("The third step: the rows of a series, by their ids or by the commits that stored them.")
    def imported_rows(
        self,
        ids: list[strawberry.ID] | None = None,
        revisions: list[int] | None = None,
        source: str | None = None,
        detailed: bool = False,
    ) -> ImportedRows:
        found = imported_rows(self.snapshot, ids or (), revisions or (), source, detailed)
        self.context.spend(1, 2 * _ID_CHARS * len(found.ids) + len(str(found.details)))
        return ImportedRows(ids=JSON(found.ids), contents=JSON(found.contents), details=JSON(found.details))
