"""Reads what a write needs into its workspace, and remembers where in the graph it is."""

from collections.abc import Iterable

from doxa.core import limits
from doxa.core.errors import bad_input, shown
from doxa.core.planner.workspace import LiveClaim, Wants, Workspace
from doxa.core.properties import Predicate, Role
from doxa.core.text import fold_predicate
from doxa.core.time import ALWAYS, FOREVER, Instant, Period
from doxa.core.timeline.rivalry import Rivalry, TimelineKey
from doxa.core.timeline.statements import Entry, Statement, read_statement
from doxa.ingest.commit.entities import Entities
from doxa.ingest.commit.records import (
    StoredClaim,
    StoredStatement,
    decode_belief,
    decode_summary,
    index_key,
    statement_of,
    version_of,
)
from doxa.ingest.commit.terms import Terms
from doxa.ingest.cypher_files import cypher
from doxa.store.database import Connection
from doxa.store.delta import Delta
from doxa.store.rows import Row

FIRST_READ = 32
"""How many claims of a timeline are read at first. Each further read of that timeline takes eight times as many."""


def index_keys(space: str, rivalry: Rivalry, timelines: list[tuple[TimelineKey, Instant]]) -> list[dict[str, object]]:
    """For `_on_timelines.cypher`."""
    return [
        {"key": index_key(space, timeline), "first": first, "filings": rivalry.filings(timeline.property)}
        for timeline, first in timelines
    ]


class Loader:
    def __init__(
        self,
        connection: Connection,
        space: str,
        workspace: Workspace,
        terms: Terms,
        entities: Entities,
        delta: Delta,
    ) -> None:
        self._connection, self._space, self._workspace = connection, space, workspace
        self._terms, self._entities, self._delta = terms, entities, delta
        self._timeline_limits: dict[TimelineKey, int] = {}
        self.claims: dict[str, StoredClaim] = {}
        """Every claim that was read, live or not."""
        self.statements: dict[str, StoredStatement] = {}

    def predicate(self, spelling: str, has_value: bool) -> Predicate:
        """What the spelling means under the space's ontology."""
        ontology = self._workspace.rivalry.ontology
        if not (known := ontology.predicate(spelling)):
            name = self._terms.predicates.get(fold_predicate(spelling), spelling)
            return Predicate(name, Role(name))
        property = ontology[known.role.property]
        if has_value and (property.symmetric or property.inverse):
            kind = "is symmetric" if property.symmetric else "has an inverse"
            raise bad_input(
                f"{shown(known.name)} {kind}, so it relates two entities and cannot have a value. "
                "Give an object instead, and retract any claim of it that has a value."
            )
        return known

    def entry(self, statement: Statement) -> Entry:
        """The statement as the planner takes it."""
        rivalry = self._workspace.rivalry
        if statement.negated:
            rivalry.expect_denials()
        predicate = self.predicate(statement.predicate, statement.object is None)
        return read_statement(statement, predicate, rivalry.ontology)

    def read(self, wants: Wants) -> None:
        workspace, created = self._workspace, self._entities.created
        timelines: list[tuple[TimelineKey, Instant]] = []
        for timeline, (first, _) in wants.timelines.items():
            if timeline.subject in created or timeline.object in created:
                workspace.known[timeline] = ALWAYS
            else:
                timelines.append(
                    (timeline, min(first, workspace.known[timeline].start) if timeline in workspace.known else first)
                )
        if timelines:
            self._read_timelines(timelines)
        if wanted := [id for id in wants.claims if id not in self.claims]:
            for row in self._connection.run(cypher("claims_by_id"), space=self._space, ids=wanted):
                self.keep_claim(row["claim"])
        workspace.looked_up |= wants.claims
        if wants.statements_of:
            found = self.find_statements("claims", wants.statements_of)
            workspace.statements.update((id, []) for id in wants.statements_of)
            for each in found:
                workspace.statements[each.claim].append(self.entry(each.statement))

    def _read_timelines(self, timelines: list[tuple[TimelineKey, Instant]]) -> None:
        limit = max(self._timeline_limits.get(timeline, FIRST_READ) for timeline, _ in timelines)
        keys = index_keys(self._space, self._workspace.rivalry, timelines)
        rows = self._connection.run(cypher("claims_by_timeline"), space=self._space, timelines=keys, limit=limit)
        self.keep_timelines(timelines, [row["found"] for row in rows], limit)

    def keep_timelines(self, timelines: list[tuple[TimelineKey, Instant]], rows: list[Row], limit: int) -> None:
        starts: list[list[int]] = [[] for _ in timelines]
        for row in rows:
            starts[row["timeline"]].append(row["start"])
            self.keep_claim(row["claim"])
        for (timeline, first), found in zip(timelines, starts, strict=True):
            self._timeline_limits[timeline] = limit * 8
            self._workspace.known[timeline] = Period(first, max(found) - 1 if len(found) == limit else FOREVER)

    def keep_claim(self, row: Row) -> None:
        """From `_claim.cypher`."""
        id, current, workspace = row["id"], row["current"], self._workspace
        if id in self.claims:
            return
        self._delta.handles[id] = row["handle"]
        last = version_of(current["version"], workspace.rivalry.ontology) if current else None
        conflicts = {each["rival"]: each["handle"] for each in row["conflicts"]}
        edge = current["handle"] if current else None
        self.claims[id] = StoredClaim(row["number"], last, edge, row["join"], row["timelines"], conflicts)
        if row["belief"]:
            workspace.beliefs.weighed[id] = decode_belief(row["belief"])
            workspace.beliefs.merits.update((each["rival"], each["merit"]) for each in row["conflicts"])
        if current:
            for entity in current["entities"]:
                self._entities.know(entity["id"], entity["handle"], entity["name"])
        if row["summary"] and last:
            workspace.claims[id] = LiveClaim(id, last, decode_summary(row["summary"]), frozenset(conflicts))

    def find_statements(self, by: str, wanted: Iterable[object]) -> list[StoredStatement]:
        """`by` names the `_by_….cypher` file that finds them."""
        most = limits.COMMIT_STATEMENTS
        rows = self._connection.run(cypher("statements", by=by), space=self._space, wanted=list(wanted), most=most + 1)
        limits.at_most("Statements that one commit affects", len(rows), most, "Do it in parts.")
        found = [self._keep_statement(row) for row in rows]
        spellings = {fold_predicate(each.statement.predicate) for each in found} - self._terms.predicates.keys()
        if spellings - self._workspace.rivalry.ontology.spellings.keys():
            self.read_predicates()
        return found

    def find_observations(self, ids: Iterable[str]) -> None:
        """Reads their handles, so that the write can attach things to them."""
        rows = self._connection.run(cypher("observation_handles"), space=self._space, ids=list(ids))
        self._delta.handles.update((row["id"], row["handle"]) for row in rows)

    def read_predicates(self) -> None:
        self._terms.know_predicates(self._connection.run(cypher("predicates"), space=self._space))

    def _keep_statement(self, row: Row) -> StoredStatement:
        statement, subject, object, holder = statement_of(row), row["subject"], row["object"], row["holder"]
        for entity in filter(None, (subject, object)):
            self._entities.know(entity["id"], entity["handle"], entity["name"])
        for node in filter(None, (row["statement"], row["source"], row["observation"])):
            self._delta.handles[node["id"]] = node["handle"]
        ends = subject["edge"], object["edge"] if object else None
        stored = self.statements[statement.id] = StoredStatement(statement, holder["claim"], holder["edge"], ends)
        return stored
