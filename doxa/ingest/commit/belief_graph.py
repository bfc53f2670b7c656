"""Reads the edges and the trust that a write needs, and stores what it does to them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from doxa.core import limits
from doxa.core.belief.edges import Link as Edge
from doxa.core.belief.trust import UNRATED, Trust
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.workspace import Beliefs
from doxa.ingest.commit.loader import Loader
from doxa.ingest.files import cypher
from doxa.queries.belief.sources import trust_of
from doxa.store.codec import OPEN
from doxa.store.database import Link, Row
from doxa.store.delta import Delta, Properties
from doxa.store.seals import link_item

_READS_BEFORE_LOOKING_AHEAD = 2


class StoredLink(NamedTuple):
    link: Edge
    handle: str
    standing: bool
    author: str


class Rating(NamedTuple):
    trust: Trust
    handle: str | None
    since: int | None
    """With `handle`, of the source's current Trust node."""


class Network:
    def __init__(self, link: Link, space: str, revision: int, beliefs: Beliefs, loader: Loader, delta: Delta) -> None:
        self._link, self._space, self._revision = link, space, revision
        self._beliefs, self._loader, self._delta = beliefs, loader, delta
        self._reads = 0
        self._standing: dict[str, bool] = {}
        """The observations that this write withdraws or brings back."""
        self.stored: dict[str, StoredLink] = {}
        self.properties: dict[str, Properties] = {}
        """Of the edges that were read by id, and those that are new."""
        self.rated: list[str] = []
        self.plain: dict[str, Cause] = {}
        """Claims with no stored belief whose base score a change of trust alters."""

    def read_links(self, ids: Collection[str]) -> None:
        """A change that keeps travelling gets all that lies ahead of it at once, instead of a read for each step."""
        self._reads += 1
        onward, most = self._reads > _READS_BEFORE_LOOKING_AHEAD, limits.COMMIT_STATEMENTS
        rows = self._link.run(cypher("links_of"), space=self._space, ids=list(ids), onward=onward, most=most + 1)
        limits.at_most("Claims that one change reaches", len(rows), most, "Withdraw some of the edges between them.")
        for claim, edges in rows:
            self._loader.keep_claim(claim)
            kept = [(self._keep(row), row[-1]) for row in edges]
            self._beliefs.links[claim[0]] = [
                link if self._standing.get(link.by, not gone) else link._replace(weight=0) for link, gone in kept
            ]

    def find_links(self, ids: Collection[str]) -> list[StoredLink]:
        found = []
        for row, properties, *ends in (
            self._link.run(cypher("links_by_id"), space=self._space, ids=list(ids)) if ids else ()
        ):
            link = self._keep(row)
            self.properties[link.id] = properties
            self._delta.handles.update(zip((link.by, link.claim), ends, strict=True))
            found.append(self.stored[link.id])
        return found

    def _keep(self, row: Row) -> Edge:
        id, rebuts, by, claim, weight, source, first, handle, standing, author, force, _ = row
        link = Edge(id, rebuts, by, claim, weight, source, first and tuple(first))
        self.stored[id] = StoredLink(link, handle, standing, author)
        if force is not None:
            self._beliefs.forces[by] = force
        return link

    def stir_observations(self, standing: dict[str, bool]) -> None:
        """An observation's edges count only while it stands."""
        self._standing = standing
        for claim, by in self._link.run(cypher("linked_to_observations"), space=self._space, ids=list(standing)):
            self._beliefs.stirred[claim] = Cause(Why.INFLUENCE, by)

    def store_links(self, moved: Collection[Edge]) -> None:
        self.find_links([link.id for link in moved if link.id not in self.properties])
        fresh = {link.id for link in self._beliefs.linked}
        for link in (*self._beliefs.unlinked, *(each for each in moved if each.id not in fresh)):
            self._delta.update_edge(self.stored[link.id].handle, {"untilRevision": self._revision})
        for link in {each.id: each for each in (*self._beliefs.linked, *moved)}.values():
            now = {"revision": self._revision, "untilRevision": OPEN, "firstEnds": link.first_ends}
            properties = self.properties[link.id] | now
            if "seal" not in properties:
                properties["seal"] = self._delta.seals.seal(*link_item(link.rebuts, link.by, link.claim, properties))
            if link.rebuts:
                self._delta.edge(link.by, "REBUTS", link.claim, properties)
            else:
                self._delta.edge(link.by, "SUPPORTS", link.claim, properties)

    def ratings(self, sources: Iterable[str], revision: int = OPEN - 1) -> dict[str, Rating]:
        found = {}
        for id, handle, node, trust in self._link.run(
            cypher("trusts"), space=self._space, ids=list(sources), revision=revision
        ):
            self._delta.handles[id] = handle
            found[id] = Rating(trust_of(trust), *(node or (None, None)))
        return found

    def rate(self, trusts: dict[str, Trust]) -> bool:
        """Gives these sources this trust, and stirs their claims. Says whether every altered claim could be listed."""
        old = self.ratings(trusts)
        before = {id: old[id].trust if id in old else UNRATED for id in trusts}
        self._beliefs.trusts.update(trusts)
        self.rated += sorted(id for id, trust in trusts.items() if trust != before[id])
        for id in self.rated:
            if id in old and (handle := old[id].handle):
                self._delta.handles[handle] = handle
                self._delta.change_node(handle, {"untilRevision": self._revision})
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
        rows = self._link.run(cypher("claims_of_sources"), space=self._space, ids=felt, most=most + 1) if felt else []
        for claim, source, weighed in rows:
            (self._beliefs.stirred if weighed else self.plain)[claim] = Cause(Why.TRUST, source)
        return len(rows) <= most
