"""Finding the stored claims that match a filter."""

from doxa.core.errors import bad_input
from doxa.core.when import When
from doxa.queries.entities import entity_key
from doxa.queries.files import cypher
from doxa.queries.filters import ClaimFilter, Parameters, hop, predicate_named, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import LISTED, ClaimView, predicate_key, view_of

LAST_POSITION = "~"


class Search:
    """Starts from the first of these that the filter names: subject, object, one rare status, predicate, space."""

    def __init__(self, snapshot: Snapshot, where: ClaimFilter, when: When) -> None:
        if where.typed:
            raise bad_input("subjectType and objectType do not apply here. Leave them out, or use claims.")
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
        order = ("newest" if newest_first else "oldest") + (
            f"_of_{self.start}" if self.start in ("predicate", "status") else ""
        )
        statement = cypher("claims", start=self.start, order=order)
        bound = {"before" if newest_first else "after": after} if after else {}
        rows = self.snapshot.run_guarded(statement, **self.parameters | bound, limit=limit)
        return [self._read(view_of(row, self.snapshot.revision), entity) for row, entity in rows]

    def count(self) -> int:
        return int(self.snapshot.run(cypher("count_claims", start=self.start), **self.parameters)[0][0])

    def _read(self, view: ClaimView, entity: str | None) -> ClaimView:
        ontology, asked = self.snapshot.ontology, self.predicate
        name = asked.name if asked else None
        if asked and not ontology[view.property].symmetric:
            return view.read(asked.role.backwards, ontology, name)
        if entity is None or view.head == view.tail:
            return view.read(view.backwards, ontology, name) if asked else view
        return view.read((view.head.id == entity) == self.from_object, ontology, name)
