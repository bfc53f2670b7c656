"""Everything that one write stores. It is one statement, unless it is so large that it must go in parts."""

from dataclasses import dataclass, field
from typing import Any

from doxa.store.codec import OPEN, stored_time
from doxa.store.cypher import CypherFiles
from doxa.store.database import Link

Properties = dict[str, Any]
Rows = list[list[object]]
"""Lists, which the driver packs much faster than tuples."""

PART_SIZE = 20_000
"""The nodes, edges and updates that go in one statement."""

_TIMES = {"validFrom", "validUntil", "observedAt", "recordedAt"}
"""These properties are given as instants and stored as datetimes. `_properties.cypher` lists them too."""

_FILES = CypherFiles("doxa.store")


@dataclass(slots=True)
class _Part:
    """Its edges name nodes by their place in one list: new ones count from the front, stored ones from the back."""

    size: int = 0
    places: dict[str, int] = field(default_factory=dict)
    created_ids: list[str] = field(default_factory=list)
    created: Rows = field(default_factory=list)
    stored_ids: list[str] = field(default_factory=list)
    edges: Rows = field(default_factory=list)
    bare_edges: Rows = field(default_factory=list)
    opened_edges: Rows = field(default_factory=list)
    node_updates: Rows = field(default_factory=list)
    edge_updates: Rows = field(default_factory=list)

    def place(self, id: str) -> int:
        if (place := self.places.get(id)) is None:
            self.stored_ids.append(id)
            place = self.places[id] = -len(self.stored_ids)
        return place


class Delta:
    """Nodes go by Doxa's own ids. One that is already stored must have been read in the same transaction, which
    gives its entry in `handles`: Neo4j's element id, good until the transaction ends.
    """

    def __init__(self, link: Link, revision: int) -> None:
        self.handles: dict[str, str] = {}
        self.opened: Properties = {"revision": revision, "untilRevision": OPEN}
        """The properties of what stands from this revision on. Most edges have these or none, and travel without."""
        self._link, self._part, self._count = link, _Part(), 0

    def __bool__(self) -> bool:
        return self._count > 0

    def node(self, id: str | None, label: str | list[str], properties: Properties) -> str:
        """Gives the id, making one up for a node that has none."""
        part, id = self._room(), id or f"#{self._count}"
        part.places[id] = len(part.created)
        part.created_ids.append(id)
        part.created.append([label, *_encoded(properties)])
        return id

    def edge(self, start: str, type: str, end: str, properties: Properties | None = None) -> None:
        part = self._room()
        row: list[object] = [part.place(start), type, part.place(end)]
        if properties == self.opened:
            part.opened_edges.append(row)
        elif properties:
            part.edges.append([*row, *_encoded(properties)])
        else:
            part.bare_edges.append(row)

    def update_node(self, id: str, properties: Properties) -> None:
        """None removes a property."""
        part = self._room()
        part.node_updates.append([part.place(id), properties])

    def update_edge(self, handle: str, properties: Properties) -> None:
        self._room().edge_updates.append([handle, properties])

    def finish(self) -> None:
        self._apply(self._part, last=True)

    def _room(self) -> _Part:
        if self._part.size == PART_SIZE:
            self._apply(self._part, last=False)
            self._part = _Part()
        self._part.size += 1
        self._count += 1
        return self._part

    def _apply(self, part: _Part, last: bool) -> None:
        found = self._link.run(
            _FILES.load("apply_delta"),
            created=part.created,
            stored=[self.handles[id] for id in reversed(part.stored_ids)],
            edges=part.edges,
            bareEdges=part.bare_edges,
            openedEdges=part.opened_edges,
            revision=self.opened["revision"],
            nodeUpdates=part.node_updates,
            edgeUpdates=part.edge_updates,
            last=last,
        )
        if not found:
            raise LookupError("A node was deleted from under a write.")
        if not last:
            self.handles.update(zip(part.created_ids, found[0][0], strict=True))


def _encoded(properties: Properties) -> tuple[Properties, bool]:
    """Also says whether any is a time."""
    present = {key: value for key, value in properties.items() if value is not None}
    times = _TIMES.intersection(present)
    for key in times:
        present[key] = stored_time(present[key])
    return present, bool(times)
