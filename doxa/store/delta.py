"""Everything that one write stores, sent as one statement."""

from typing import Any

from doxa.store.codec import stored_time
from doxa.store.cypher import CypherFiles
from doxa.store.database import Link

Properties = dict[str, Any]
Times = list[tuple[str, str]]

_TIMES = ("validFrom", "validUntil", "observedAt", "recordedAt")
"""These properties are given as instants and stored as datetimes."""

_FILES = CypherFiles("doxa.store")


class Delta:
    """Nodes go by Doxa's own ids. Those already stored must have been read in the same transaction, which gives
    their `handles`: Neo4j's element ids, good until the transaction ends.
    """

    def __init__(self) -> None:
        self.handles: dict[str, str] = {}
        self._created: list[tuple[str, Properties, Times]] = []
        self._places: dict[str, int] = {}
        self._stored: list[str] = []
        self._edges: list[tuple[int, str, int, Properties, Times]] = []
        self._node_updates: list[tuple[int, Properties]] = []
        self._edge_updates: list[tuple[str, Properties]] = []

    def __bool__(self) -> bool:
        return bool(self._created or self._edges or self._node_updates or self._edge_updates)

    def node(self, id: str | None, label: str, properties: Properties) -> int:
        if id:
            self._places[id] = len(self._created)
        self._created.append((label, *_split(properties)))
        return len(self._created) - 1

    def edge(self, start: str | int, type: str, end: str | int, properties: Properties | None = None) -> None:
        """Each end is an id, or what `node` returned."""
        self._edges.append(
            (self._place(start), type, self._place(end), *(_split(properties) if properties else ({}, [])))
        )

    def update_node(self, id: str, properties: Properties) -> None:
        """None removes a property."""
        self._node_updates.append((self._place(id), properties))

    def update_edge(self, handle: str, properties: Properties) -> None:
        self._edge_updates.append((handle, properties))

    def _place(self, node: str | int) -> int:
        """New nodes count from the front of one list, and stored ones from its back."""
        if isinstance(node, int):
            return node
        if (place := self._places.get(node)) is None:
            self._stored.append(self.handles[node])
            place = self._places[node] = -len(self._stored)
        return place

    def apply(self, link: Link) -> None:
        found = link.run(
            _FILES.load("apply_delta"),
            created=self._created,
            stored=self._stored[::-1],
            edges=self._edges,
            nodeUpdates=self._node_updates,
            edgeUpdates=self._edge_updates,
        )
        if not found:
            raise LookupError("A node was deleted from under a write.")


def _split(properties: Properties) -> tuple[Properties, Times]:
    present = {key: value for key, value in properties.items() if value is not None}
    return present, [(key, stored_time(present.pop(key))) for key in _TIMES if key in present]
