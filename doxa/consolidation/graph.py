"""Graph Data Science on one space at one valid and system time. Entities are the nodes, and claims the edges."""

import secrets
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from neo4j.exceptions import ClientError

from doxa.consolidation.cypher_files import cypher
from doxa.core import limits
from doxa.core.capacity import Capacity, Quota
from doxa.core.errors import unavailable
from doxa.core.timeline.time_filters import When
from doxa.queries.entities.lookup import name_matches
from doxa.queries.filters import visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView
from doxa.store.database import SHARED, Connection, translated_errors

AT_ONCE = 4
_KEPT_SECONDS = 600
"""A projection's name says when it may be dropped, in case its process was killed."""
_HUB = 1_000
"""An entity with more neighbours is compared with none."""
_NAMED_AFTER, _SMALLEST = 3, 3
_QUIETLY = {"concurrency": 1, "log_progress": False}
_ANALYSES = Quota(AT_ONCE, f"{AT_ONCE} graphs are being analysed. Try again when one has finished.")


class Community(NamedTuple):
    name: str
    entities: list[EntityView]
    """The best connected first."""
    claims: list[str]


class Edge(NamedTuple):
    claim: str
    subject: str
    object: str


class Graph:
    def __init__(self, snapshot: Snapshot, when: When, capacity: Capacity) -> None:
        self._snapshot, self._capacity = snapshot, capacity
        most = limits.VISITED_CLAIMS
        (found,) = snapshot.run(cypher("edges"), hop=visibility(when), most=most + 1)
        edges = sorted(map(Edge, found["claims"], found["subjects"], found["objects"]))
        self.edges, self.truncated = edges[:most], len(edges) > most
        self.degrees = Counter(end for edge in self.edges for end in (edge.subject, edge.object))
        self._entities = sorted(self.degrees)
        self._numbers = {id: number for number, id in enumerate(self._entities)}
        self._gds: Any = None
        self._graph: Any = None

    @contextmanager
    def projected(self, owner: str | None = None) -> Iterator["Graph"]:
        """It also drops what an earlier attempt of the same `owner` has left."""
        name = f"doxa-{int(time.time()) + _KEPT_SECONDS}-{owner or secrets.token_hex(8)}"
        with self._capacity.place(_ANALYSES), translated_errors():
            self._gds = client(self._snapshot.connection)
            _drop_leftovers(self._gds, owner)
            try:
                if self.edges:
                    given = {
                        "name": name,
                        "sources": [self._numbers[edge.subject] for edge in self.edges],
                        "targets": [self._numbers[edge.object] for edge in self.edges],
                    }
                    self._graph, _ = self._gds.graph.project.cypher(cypher("project"), p=given)
                yield self
            finally:
                self._gds.graph.drop(name, fail_if_missing=False)

    def views(self, ids: Collection[str]) -> dict[str, EntityView]:
        return (
            {each.entry: EntityView(each.entry, each.entity.name) for each in name_matches(self._snapshot, ids)}
            if ids
            else {}
        )

    def communities(self, first: int, members: int) -> list[Community]:
        """By Leiden, the largest first. Each is named after its best connected entities."""
        if not self.edges:
            return []
        found = self._gds.leiden.stream(self._graph, random_seed=1, **_QUIETLY)
        nodes = (self._entities[node] for node in found["nodeId"])
        label_of = dict(zip(nodes, found["communityId"], strict=True))
        entities, claims = defaultdict(list), defaultdict(list)
        for id in sorted(label_of, key=lambda id: (-self.degrees[id], id)):
            entities[label_of[id]].append(id)
        for edge in self.edges:
            if label_of[edge.subject] == label_of[edge.object]:
                claims[label_of[edge.subject]].append(edge.claim)
        large = (label for label in entities if len(entities[label]) >= _SMALLEST)
        labels = sorted(large, key=lambda label: -len(entities[label]))[:first]
        views = self.views({id for label in labels for id in entities[label][:members]})
        communities = []
        for label in labels:
            listed = [views[id] for id in entities[label][:members]]
            name = ", ".join(each.name for each in listed[:_NAMED_AFTER])
            communities.append(Community(name, listed, claims[label][:members]))
        return communities

    def centrality(self) -> dict[str, float]:
        """PageRank, the most central first."""
        if not self.edges:
            return {}
        found = self._gds.page_rank.stream(self._graph, **_QUIETLY)
        scores = {
            self._entities[node]: round(score, 6) for node, score in zip(found["nodeId"], found["score"], strict=True)
        }
        return dict(sorted(scores.items(), key=lambda each: (-each[1], each[0])))

    def similarity(self, among: Collection[str] | None, each: int) -> dict[tuple[str, str], float]:
        """The share of their neighbours that two entities have in common, the most alike first."""
        options = {"top_k": each, "upper_degree_cutoff": _HUB, **_QUIETLY}
        if not self.edges:
            return {}
        if among is None:
            found = self._gds.node_similarity.stream(self._graph, **options)
        else:
            nodes = [self._numbers[id] for id in among if id in self._numbers]
            if not nodes:
                return {}
            found = self._gds.node_similarity.filtered.stream(self._graph, nodes, nodes, **options)
        pairs = zip(found["node1"], found["node2"], found["similarity"], strict=True)
        alike = {(self._entities[min(a, b)], self._entities[max(a, b)]): round(share, 6) for a, b, share in pairs}
        return dict(sorted(alike.items(), key=lambda pair: (-pair[1], pair[0])))


def client(connection: Connection) -> Any:
    try:
        connection.run(cypher("gds_version"), space=SHARED)  # the client would close the driver on finding none
    except ClientError:
        raise unavailable(
            "Graph analytics are unavailable, since this Neo4j has no Graph Data Science. Install that plugin."
        ) from None
    with warnings.catch_warnings():  # it installs filters of its own
        from graphdatascience import GraphDataScience

        database = connection.database
        return GraphDataScience(database.driver, database=database.address.database, arrow=False, show_progress=False)


def _drop_leftovers(gds: Any, owner: str | None) -> None:
    """Drops the projections that have outlived their time, and those of this owner.

    It asks only for their names. The library's list also works out their degrees, and fails if one goes meanwhile.
    """
    for name in gds.run_cypher("CALL gds.graph.list() YIELD graphName RETURN graphName")["graphName"]:
        with suppress(ValueError):
            prefix, until, whose = name.split("-")
            if prefix == "doxa" and (whose == owner or int(until) < time.time()):
                gds.graph.drop(name, fail_if_missing=False)
