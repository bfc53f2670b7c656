"""Reads what a write needs into its workspace, and remembers where in the graph it is."""

from collections.abc import Callable, Iterable

from doxa.core import limits
from doxa.core.planner.workspace import LiveClaim, Wants, Workspace
from doxa.core.text import fold_predicate
from doxa.core.time import ALWAYS, FOREVER, Period
from doxa.core.timeline.rivalry import Rivalry, TimelineKey
from doxa.core.timeline.statements import Entry, Statement
from doxa.ingest.commit.entities import Entities
from doxa.ingest.commit.records import (
    StoredClaim,
    StoredStatement,
    decode_summary,
    decode_weighed,
    index_key,
    statement_of,
    version_of,
)
from doxa.ingest.commit.terms import Terms
from doxa.ingest.files import cypher
from doxa.store.database import Connection
from doxa.store.delta import Delta
from doxa.store.rows import Row

FIRST_READ = 32
"""How many claims of a timeline are read at first. Each further read of that timeline takes eight times as many."""


def index_keys(space: str, rivalry: Rivalry, timelines: list[tuple[TimelineKey, int]]) -> list[list[object]]:
    """For `_on_timelines.cypher`."""
    return [[index_key(space, timeline), first, rivalry.filings(timeline.property)] for timeline, first in timelines]


class Loader:
    def __init__(
        self,
        connection: Connection,
        space: str,
        workspace: Workspace,
        terms: Terms,
        entities: Entities,
        delta: Delta,
        entry: Callable[[Statement], Entry],
    ) -> None:
        self._connection, self._space, self._workspace = connection, space, workspace
        self._terms, self._entities, self._delta, self._entry = terms, entities, delta, entry
        self._timeline_limits: dict[TimelineKey, int] = {}
        self.claims: dict[str, StoredClaim] = {}
        """Every claim that was read, live or not."""
        self.statements: dict[str, StoredStatement] = {}

    def read(self, wants: Wants) -> None:
        workspace, created = self._workspace, self._entities.created
        timelines: list[tuple[TimelineKey, int]] = []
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
            for (row,) in self._connection.run(cypher("claims_by_id"), space=self._space, ids=wanted):
                self.keep_claim(row)
        workspace.looked_up |= wants.claims
        if wants.statements_of:
            found = self.find_statements("claims", wants.statements_of)
            workspace.statements.update((id, []) for id in wants.statements_of)
            for each in found:
                workspace.statements[each.claim].append(self._entry(each.statement))

    def _read_timelines(self, timelines: list[tuple[TimelineKey, int]]) -> None:
        limit = max(self._timeline_limits.get(timeline, FIRST_READ) for timeline, _ in timelines)
        keys = index_keys(self._space, self._workspace.rivalry, timelines)
        rows = self._connection.run(cypher("claims_by_timeline"), space=self._space, timelines=keys, limit=limit)
        self.keep_timelines(timelines, [row for (row,) in rows], limit)

    def keep_timelines(self, timelines: list[tuple[TimelineKey, int]], rows: list[Row], limit: int) -> None:
        starts: list[list[int]] = [[] for _ in timelines]
        for index, start, row in rows:
            starts[index].append(start)
            self.keep_claim(row)
        for (timeline, first), found in zip(timelines, starts, strict=True):
            self._timeline_limits[timeline] = limit * 8
            self._workspace.known[timeline] = Period(first, max(found) - 1 if len(found) == limit else FOREVER)

    def keep_claim(self, row: Row) -> None:
        id, handle, number, timelines, summary, weighed, join, conflicts, latest = row
        if id in self.claims:
            return
        self._delta.handles[id] = handle
        edge, version, head, tail = latest or (None, None, None, None)
        last = version_of(version, self._workspace.rivalry.ontology) if version else None
        edges = {rival: edge for rival, edge, _ in conflicts}
        self.claims[id] = StoredClaim(number, last, edge, join, [each for each in timelines if each], edges)
        if weighed:
            self._workspace.beliefs.weighed[id] = decode_weighed(weighed)
            self._workspace.beliefs.merits.update((rival, merit) for rival, _, merit in conflicts)
        for entity in filter(None, (head, tail)):
            self._entities.know(*entity)
        if summary and last:
            rivals = frozenset(self.claims[id].conflicts)
            self._workspace.claims[id] = LiveClaim(id, last, decode_summary(summary), rivals)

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

    def read_predicates(self) -> None:
        self._terms.know_predicates(self._connection.run(cypher("predicates"), space=self._space))

    def _keep_statement(self, row: Row) -> StoredStatement:
        handle, fields, subject, object, source, observation, (claim, evidence, hold) = row
        handles = self._delta.handles
        for entity in filter(None, (subject, object)):
            self._entities.know(*entity[:3])
        handles.update(filter(None, ((fields[0], handle), source, observation)))
        statement = statement_of(
            fields, subject[0], object and object[0], source[0], observation and observation[0], hold
        )._replace(origins=(subject[4], object and object[4]))
        edges = subject[3], object and object[3]
        stored = self.statements[statement.id] = StoredStatement(statement, claim, evidence, edges)
        return stored
