"""Finding the stored claims that match a filter."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.text import Value
from doxa.core.timeline.time_filters import When
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entity_key
from doxa.queries.filters import ClaimFilter, Parameters, hop, predicate_named, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import LISTED, ClaimView, predicate_key, view_of
from doxa.store.rows import Row, rows_as

LAST_POSITION = "~"


class _Match(NamedTuple):
    version: Row
    here: str | None
    """The id of the entity that the search started from, if it did."""


class Search:
    """Starts from the first of these that the filter names: subject, object, one rare status, predicate, space."""

    def __init__(self, snapshot: Snapshot, where: ClaimFilter, when: When) -> None:
        """It leaves out the filter's classes, which `find_among` applies."""
        self.snapshot = snapshot
        self.predicate = None if where.predicate is None else predicate_named(snapshot.ontology, where.predicate)
        self.from_object = where.subject is None
        subject, object = entity_key(snapshot, "subject", where.subject), entity_key(snapshot, "object", where.object)
        visible = visibility(when, where.statuses, where.context, where.negated)
        self.parameters: Parameters = {"after": "", "before": LAST_POSITION, "hop": visible}
        if subject or object:
            self.start = "entity"
            roles = [self.predicate.role] if self.predicate else None
            self.parameters |= {
                "entity": subject or object,
                "other": subject and object,
                "hop": hop(snapshot.ontology, roles, visible, self.from_object),
            }
        elif len(where.statuses) == 1 and where.statuses <= set(LISTED):
            self.start = "status"
            self.parameters["predicate"] = self.predicate and predicate_key(self.predicate.role.property)
        elif self.predicate:
            self.start = "predicate"
            self.parameters["predicate"] = predicate_key(self.predicate.role.property)
        else:
            self.start = "space"

    def find(self, limit: int, after: str | None = None, newest_first: bool = False) -> list[ClaimView]:
        order = "newest" if newest_first else "oldest"
        if self.start in ("predicate", "status"):
            order += f"_of_{self.start}"
        parameters = dict(self.parameters)
        if after:
            parameters["before" if newest_first else "after"] = after
        rows = self.snapshot.run_guarded(cypher("claims", start=self.start, order=order), **parameters, limit=limit)
        return self._as_asked(rows)

    def find_among(self, members: Parameters, limit: int) -> list[ClaimView]:
        """`members` is for `_of_members.cypher`."""
        statement = cypher("claims_of_members", start=self.start)
        rows = self.snapshot.run(statement, **self.parameters, **self.reading(), **members, limit=limit)
        return self._as_asked(rows)

    def values(self, limit: int) -> list[Value]:
        (row,) = self.snapshot.run(cypher("values", start=self.start), **self.parameters, limit=limit)
        return list(row["values"])

    def find_with(self, values: Sequence[Value], limit: int) -> list[ClaimView]:
        """Those with one of these values or with an object, in no order and as they were written."""
        statement = cypher("claims_with_values", start=self.start)
        rows = self.snapshot.run(statement, **self.parameters, values=list(values), limit=limit)
        return [view_of(row["version"], self.snapshot.revision) for row in rows]

    def reading(self) -> Parameters:
        """For `_reading.cypher`."""
        asked = self.predicate
        one_way = asked and not self.snapshot.ontology[asked.role.property].symmetric
        return {"fromObject": self.from_object, "backwards": asked.role.backwards if asked and one_way else None}

    def count(self) -> int:
        (row,) = self.snapshot.run(cypher("count_claims", start=self.start), **self.parameters)
        return int(row["total"])

    def _as_asked(self, rows: list[Row]) -> list[ClaimView]:
        """Each claim is read from the side, and by the name, that the filter asked for."""
        revision = self.snapshot.revision
        return [self._read(view_of(row.version, revision), row.here) for row in rows_as(_Match, rows)]

    def _read(self, view: ClaimView, entity: str | None) -> ClaimView:
        ontology, asked = self.snapshot.ontology, self.predicate
        name = asked.name if asked else None
        if asked and not ontology[view.property].symmetric:
            return view.read(asked.role.backwards, ontology, name)
        if entity is None or view.head == view.tail:
            return view.read(view.backwards, ontology, name) if asked else view
        return view.read((view.head.id == entity) == self.from_object, ontology, name)
