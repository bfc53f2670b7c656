"""Derives a space's claims afresh from its live statements, and compares them with those that are stored."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from networkx.utils import UnionFind

from doxa.core import limits
from doxa.core.planner.plan import Plan, make_plan
from doxa.core.planner.status import Status
from doxa.core.planner.workspace import Version, Workspace
from doxa.core.properties import Ontology, Predicate, Role
from doxa.core.text import fold, fold_predicate
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.statements import Entry, read_statement
from doxa.ingest.commit.records import statement_of, version_of
from doxa.ingest.cypher_files import cypher as ingest_cypher
from doxa.operations.cypher_files import cypher
from doxa.operations.verification.findings import Fault, Findings
from doxa.operations.verification.log_check import DAMAGE
from doxa.queries.snapshot import Snapshot
from doxa.queries.source_snapshots.stored import latest_dates
from doxa.queries.views import predicate_key, view_of
from doxa.store.database import Connection

_PLANNED_AT_ONCE = 5000


class _Stored(NamedTuple):
    version: Version
    revision: int
    rivals: list[str]
    weighed: bool
    """It has had a belief stored. Its status may then depend on edges, which this check does not weigh."""
    inherits: bool
    """Another claim has joined it, and may have made it canonical."""


class ClaimCheck:
    def __init__(
        self, connection: Connection, space: str, revision: int, ontology: Ontology, findings: Findings
    ) -> None:
        self._connection, self._given = connection, {"space": space, "revision": revision}
        self._space, self._revision = space, revision
        self._ontology, self._findings = ontology, findings
        self._stored: dict[str, _Stored] = {}
        self._holders: dict[str, str] = {}
        """The claim of each statement."""
        self._sizes: dict[str, int] = defaultdict(int)
        """The number of statements of each claim."""

    def run(self, canonized: Collection[str]) -> int:
        """Gives the number of claims."""
        entries = list(self._entries())
        self._read_claims()
        snapshot = Snapshot(self._connection, self._space, self._revision, 0, self._ontology, naming=False)
        latest = latest_dates(snapshot, {each.timing.source for each in entries if each.timing.listed is not None})
        total, ids = len(self._stored), count()
        for batch in self._independent(entries):
            space = Workspace(Rivalry(self._ontology), added=batch, rederive=True, latest_snapshots=latest)
            self._compare(make_plan(space, lambda: str(next(ids))) or Plan(), space.rivalry, canonized)
        for id, stored in self._stored.items():
            if id not in self._sizes:
                self._wrong(id, stored.revision, "has no live statement")
        return total

    def _wrong(self, id: str, revision: object, what: str) -> None:
        self._findings.add(Fault.NOT_DERIVED, revision, f"The claim {id} {what}.", id)

    def _entries(self) -> Iterator[Entry]:
        first = dict(map(tuple, self._connection.stream(ingest_cypher("predicates"), **self._given)))
        for row in self._connection.stream(cypher("live_statements"), **self._given):
            claim = row["holder"]["claim"]
            limits.at_most("Statements to verify", len(self._holders), limits.VERIFIED_STATEMENTS, "Leave claims out.")
            try:
                statement = statement_of(row)
                name = first.get(fold_predicate(statement.predicate), statement.predicate)
                predicate = self._ontology.predicate(statement.predicate) or Predicate(name, Role(name))
                entry = read_statement(statement, predicate, self._ontology)
            except DAMAGE:
                self._wrong(claim, 0, "has a statement that cannot be read")
            else:
                self._holders[statement.id] = claim
                self._sizes[claim] += 1
                yield entry

    def _read_claims(self) -> None:
        for row in self._connection.stream(cypher("live_claims"), **self._given):
            try:
                view, version = view_of(row["version"], 0), version_of(row["version"], self._ontology)
                filed = (
                    row["predicateKey"] == predicate_key(view.property)
                    and row["contextKey"] == (view.context and fold(view.context))
                    and row["position"] == view.position()
                )
            except DAMAGE:
                self._wrong(row["id"], 0, "cannot be read")
                continue
            if view.id in self._stored or not row["endsAgree"] or not filed:
                self._wrong(view.id, view.revision, "has two versions at once, or is filed where it does not belong")
            self._stored[view.id] = _Stored(version, view.revision, row["rivals"], row["weighed"], row["inherits"])

    def _independent(self, entries: list[Entry]) -> Iterator[list[Entry]]:
        """Batches of statements, none of which bears on a claim of another batch."""
        groups, rivalry = UnionFind(), Rivalry(self._ontology)
        homes = []
        for at, entry in enumerate(entries):
            if at % _PLANNED_AT_ONCE == 0:
                rivalry = Rivalry(self._ontology)  # it remembers each triple, which would add up
            standing = rivalry[entry.triple]
            homes.append(hash(standing.home))
            groups.union(*map(hash, (*standing.filed, *standing.rivals, *standing.dependencies)))
        grouped: dict[int, list[Entry]] = defaultdict(list)
        for home, entry in zip(homes, entries, strict=True):
            grouped[groups[home]].append(entry)
        batch: list[Entry] = []
        for group in grouped.values():
            batch += group
            if len(batch) >= _PLANNED_AT_ONCE:
                yield batch
                batch = []
        yield batch

    def _compare(self, plan: Plan, rivalry: Rivalry, canonized: Collection[str]) -> None:
        ids = {id: self._holders[derived.timings[0].id] for id, derived in plan.derived_claims.items()}
        for own, (_, derived, _, conflicts) in plan.claims.items():
            id, timings = ids[own], plan.derived_claims[own].timings
            if not (stored := self._stored.get(id)):
                self._wrong(id, 0, "has live statements, yet is missing or retracted")
                continue
            version = stored.version
            statuses = {derived.status}
            if derived.status in (Status.PROVISIONAL, Status.SUPPORTED):
                if stored.weighed:
                    statuses |= {Status.SUPPORTED, Status.DISPUTED}
                if id in canonized or stored.inherits:
                    statuses.add(Status.CANONICAL)
            holders = {self._holders[timing.id] for timing in timings}
            checks = {
                "statements": holders == {id} and len(timings) == self._sizes[id],
                "triple": version.triple == derived.triple,
                "period": version.period == derived.period,
                "rivals": sorted(stored.rivals) == sorted(ids[each] for each in conflicts),
                "successor": bool(version.successor) == bool(derived.successor)
                and self._successor_fits(version, rivalry),
                "status": version.status in statuses,
            }
            if wrong := [name for name, met in checks.items() if not met]:
                self._wrong(id, stored.revision, f"does not follow from the statements, in its {' and '.join(wrong)}")

    def _successor_fits(self, version: Version, rivalry: Rivalry) -> bool:
        """Any rival will do, since of several that start at once, any is right."""
        if not version.successor:
            return True
        successor = self._stored.get(version.successor)
        return bool(successor and rivalry.between(version.triple, successor.version.triple))
