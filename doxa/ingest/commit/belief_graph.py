"""Reads the edges and the trust that a write needs, and stores what it does to them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from doxa.core import limits
from doxa.core.belief.edges import Edge, FirstEnds
from doxa.core.belief.trust import UNRATED, Trust
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.workspace import Beliefs
from doxa.ingest.commit.loader import Loader
from doxa.ingest.cypher_files import cypher
from doxa.queries.belief.sources import trust_of
from doxa.store.codec import OPEN
from doxa.store.database import Connection
from doxa.store.delta import Delta, Properties
from doxa.store.rows import Row
from doxa.store.seals import edge_item

_READS_BEFORE_LOOKING_AHEAD = 2


class StoredEdge(NamedTuple):
    edge: Edge
    handle: str
    standing: bool
    author: str


class Rating(NamedTuple):
    trust: Trust
    handle: str | None
    since: int | None
    """With `handle`, of the source's current Trust node."""


class BeliefGraph:
    def __init__(
        self, connection: Connection, space: str, revision: int, beliefs: Beliefs, loader: Loader, delta: Delta
    ) -> None:
        self._connection, self._space, self._revision = connection, space, revision
        self._beliefs, self._loader, self._delta = beliefs, loader, delta
        self._reads = 0
        self._standing: dict[str, bool] = {}
        """The observations that this write withdraws or brings back."""
        self.stored: dict[str, StoredEdge] = {}
        self.properties: dict[str, Properties] = {}
        """Of the edges that were read by id, and those that are new."""
        self.rated: list[str] = []
        self.rebased: dict[str, Cause] = {}
        """Claims with no stored belief whose base score a change of trust alters."""

    def read_edges(self, ids: Collection[str]) -> None:
        """A change that keeps travelling gets all that lies ahead of it at once, instead of a read for each step."""
        self._reads += 1
        onward, most = self._reads > _READS_BEFORE_LOOKING_AHEAD, limits.COMMIT_STATEMENTS
        rows = self._connection.run(cypher("edges_of"), space=self._space, ids=list(ids), onward=onward, most=most + 1)
        limits.at_most("Claims that one change reaches", len(rows), most, "Withdraw some of the edges between them.")
        for row in rows:
            self._loader.keep_claim(row["fields"])
            self._beliefs.edges[row["fields"]["id"]] = [self._as_it_counts(each) for each in row["edges"]]

    def _as_it_counts(self, row: Row) -> Edge:
        """The edge of an observation that is withdrawn, once this write is done, has no weight."""
        edge = self._keep(row)
        stands = self._standing.get(edge.by, not row["byWithdrawn"])
        return edge if stands else edge._replace(weight=0)

    def find_edges(self, ids: Collection[str]) -> list[StoredEdge]:
        if not ids:
            return []
        found = []
        for row in self._connection.run(cypher("edges_by_id"), space=self._space, ids=list(ids)):
            edge = self._keep(row["edge"])
            self.properties[edge.id] = row["properties"]
            self._delta.handles |= {edge.by: row["byHandle"], edge.claim: row["claimHandle"]}
            found.append(self.stored[edge.id])
        return found

    def _keep(self, row: Row) -> Edge:
        """From `_edge.cypher`."""
        first_ends = row["firstEnds"] and FirstEnds(*row["firstEnds"])
        edge = Edge(row["id"], row["rebuts"], row["by"], row["claim"], row["weight"], row["source"], first_ends)
        self.stored[edge.id] = StoredEdge(edge, row["handle"], row["standing"], row["author"])
        if row["force"] is not None:
            self._beliefs.forces[edge.by] = row["force"]
        return edge

    def note_observations(self, standing: dict[str, bool]) -> None:
        """An observation's edges count only while it stands."""
        self._standing = standing
        for row in self._connection.run(cypher("linked_to_observations"), space=self._space, ids=list(standing)):
            self._beliefs.affected[row["claim"]] = Cause(Why.INFLUENCE, row["observation"])

    def store_edges(self, moved: Collection[Edge]) -> None:
        self.find_edges([edge.id for edge in moved if edge.id not in self.properties])
        fresh = {edge.id for edge in self._beliefs.added_edges}
        for edge in (*self._beliefs.withdrawn_edges, *(each for each in moved if each.id not in fresh)):
            self._delta.update_edge(self.stored[edge.id].handle, {"untilRevision": self._revision})
        for edge in {each.id: each for each in (*self._beliefs.added_edges, *moved)}.values():
            now = {
                "revision": self._revision,
                "untilRevision": OPEN,
                "firstEnds": edge.first_ends and list(edge.first_ends),
            }
            properties = self.properties[edge.id] | now
            if "seal" not in properties:
                properties["seal"] = self._delta.seals.seal(*edge_item(edge.rebuts, edge.by, edge.claim, properties))
            if edge.rebuts:
                self._delta.edge(edge.by, "REBUTS", edge.claim, properties)
            else:
                self._delta.edge(edge.by, "SUPPORTS", edge.claim, properties)

    def ratings(self, sources: Iterable[str], revision: int = OPEN - 1) -> dict[str, Rating]:
        found = {}
        for row in self._connection.run(cypher("trusts"), space=self._space, ids=list(sources), revision=revision):
            self._delta.handles[row["id"]] = row["handle"]
            found[row["id"]] = Rating(trust_of(row["trust"]), row["ratingHandle"], row["ratedIn"])
        return found

    def rate(self, trusts: dict[str, Trust]) -> bool:
        """Gives these sources this trust. Says whether every claim that this alters could be listed."""
        old = self.ratings(trusts)
        before = {id: old[id].trust if id in old else UNRATED for id in trusts}
        self._beliefs.trusts.update(trusts)
        self.rated += sorted(id for id, trust in trusts.items() if trust != before[id])
        for id in self.rated:
            if id in old and (handle := old[id].handle):
                self._delta.change_node(self._delta.by_handle(handle), {"untilRevision": self._revision})
            assigned, learned, untrusted = trusts[id]
            rating = {"assigned": assigned, "learned": learned, "untrusted": untrusted}
            span = {"space": self._space, "revision": self._revision, "untilRevision": OPEN}
            self._delta.edge(self._delta.node(None, "Trust", rating | span, [id]), "RATES", id)
        felt = [
            id
            for id in self.rated
            if (trusts[id].level, trusts[id].credence) != (before[id].level, before[id].credence)
        ]
        most = limits.COMMIT_STATEMENTS
        rows = (
            self._connection.run(cypher("claims_of_sources"), space=self._space, ids=felt, most=most + 1)
            if felt
            else []
        )
        for row in rows:
            causes = self._beliefs.affected if row["weighed"] else self.rebased
            causes[row["id"]] = Cause(Why.TRUST, row["source"])
        return len(rows) <= most
