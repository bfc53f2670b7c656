"""Everything that one write stores. It is one statement, unless it is so large that it must go in parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from doxa.store.codec import OPEN, stored_time
from doxa.store.cypher import CypherFiles
from doxa.store.database import Connection
from doxa.store.seals import SEALED, TIMES, Seals, as_stored

Properties = dict[str, Any]
Rows = list[list[object]]
"""Lists, which the driver packs much faster than tuples."""

PART_SIZE = 20_000
"""The nodes, edges and updates that go in one statement."""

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

    def changed_places(self) -> list[Any]:
        """Of the nodes that get other properties, or an edge that starts at them."""
        return [row[0] for row in (*self.edges, *self.bare_edges, *self.opened_edges, *self.node_updates)]


class Delta:
    """Nodes go by Doxa's own ids. One that is already stored must have been read in the same transaction, which
    gives its entry in `handles`: Neo4j's element id, good until the transaction ends.
    """

    def __init__(self, connection: Connection, space: str, revision: int) -> None:
        self.handles: dict[str, str] = {}
        self.opened: Properties = {"revision": revision, "untilRevision": OPEN}
        """The properties of what stands from this revision on. Most edges have these or none, and travel without."""
        self.seals = Seals(revision)
        self._connection, self._space, self._part, self._count = connection, space, _Part(), 0
        self._changed: dict[str, None] = {}

    def __bool__(self) -> bool:
        return self._count > 0

    def by_handle(self, handle: str) -> str:
        """Gives the id by which to change a stored node that has none of its own."""
        self.handles[handle] = handle
        return handle

    def node(self, id: str | None, label: str | list[str], properties: Properties, ties: Sequence[object] = ()) -> str:
        """Gives the id, making one up for a node that has none. `_sealed.cypher` says what its `ties` must be."""
        part, id = self._room(), id or f"#{self._count}"
        present, timed = encoded(properties)
        if (kind := label if isinstance(label, str) else label[0]) in SEALED:
            present["seal"] = self.seals.seal(kind, present, ties)
        part.places[id] = len(part.created)
        part.created_ids.append(id)
        part.created.append([label, present, timed])
        return id

    def edge(self, start: str, type: str, end: str, properties: Properties | None = None) -> None:
        part = self._room()
        row: list[object] = [part.place(start), type, part.place(end)]
        if properties == self.opened:
            part.opened_edges.append(row)
        elif properties:
            part.edges.append([*row, *encoded(properties)])
        else:
            part.bare_edges.append(row)

    def update_node(self, id: str, properties: Properties) -> None:
        """None removes a property."""
        part = self._room()
        part.node_updates.append([part.place(id), properties])

    def update_edge(self, handle: str, properties: Properties) -> None:
        self._room().edge_updates.append([handle, properties])

    def change_node(self, id: str, properties: Properties) -> None:
        """For an update that its seal covers, or a change of its ties."""
        self.update_node(id, properties)
        self._changed[self.handles[id]] = None

    def reseal(self) -> None:
        """Commits to the changed nodes as they now are. A new salt leaves the old content beyond guessing."""
        if self._changed:
            self.flush()
            rows = self._connection.run(_FILES.load("sealed_by_handle"), space=self._space, handles=list(self._changed))
            for row in rows:
                item = row["item"]
                self.seals.lift(item["properties"].get("seal"))
                (kind,) = SEALED.intersection(item["labels"])
                seal = self.seals.seal(kind, as_stored(item["properties"]), item["ties"])
                self.update_node(self.by_handle(row["handle"]), {"seal": seal})
            self._changed = {}

    def flush(self) -> None:
        """So that later statements of this transaction see it."""
        if self._part.size:
            self._apply(self._part, last=False)
            self._part = _Part()

    def finish(self) -> None:
        self._apply(self._part, last=True)

    def _room(self) -> _Part:
        if self._part.size == PART_SIZE:
            self.flush()
        self._part.size += 1
        self._count += 1
        return self._part

    def _apply(self, part: _Part, last: bool) -> None:
        journals, stored = self._connection.database.journals.of(self._space), part.stored_ids[::-1]
        found = self._connection.run(
            apply_delta(),
            space=self._space,
            created=part.created,
            stored=[self.handles[id] for id in stored],
            edges=part.edges,
            bareEdges=part.bare_edges,
            openedEdges=part.opened_edges,
            revision=self.opened["revision"],
            nodeUpdates=part.node_updates,
            edgeUpdates=part.edge_updates,
            withHandles=not last or bool(journals),
        )
        if not found:
            raise LookupError("A node was deleted from under a write.")
        if (created := found[0]["handles"]) is not None:
            self.handles.update(zip(part.created_ids, created, strict=True))
        for journal in journals:
            ids = part.created_ids + stored
            journal.nodes.update(created, (self.handles[ids[place]] for place in part.changed_places()))
            journal.edges.update(str(handle) for handle, _ in part.edge_updates)


def apply_delta() -> str:
    return _FILES.load("apply_delta")


def encoded(properties: Properties) -> tuple[Properties, bool]:
    """Also says whether any is a time."""
    present = {key: value for key, value in properties.items() if value is not None}
    times = TIMES.intersection(present)
    for key in times:
        present[key] = stored_time(present[key])
    return present, bool(times)
