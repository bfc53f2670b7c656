"""Deleting from the graph, which only an erasure does."""

from collections import Counter
from collections.abc import Collection, Iterable

from doxa.core.timeline.erased_history import PastVersion, last_part, trimmed, united
from doxa.ingest.commit.records import version_in
from doxa.ingest.commit.write import Write
from doxa.ingest.files import cypher
from doxa.queries.claims.details import known_claims
from doxa.store.rows import Row


class Purge:
    def __init__(self, write: Write) -> None:
        self._write = write
        self.ids: dict[str, bool] = {}
        """Of all that is erased. It is a map so that Cypher can look things up in it."""

    def run(self, name: str, **parameters: object) -> list[Row]:
        self._write.delta.flush()
        return self._write.connection.run(cypher(name), space=self._write.space, **parameters)

    def counts(self) -> Counter[str]:
        return Counter(id.partition("_")[0] for id in self.ids)

    def nodes(self, doomed: dict[str, str]) -> None:
        """By id and handle, with all that goes with them."""
        if handles := list(doomed.values()):
            self._links(handles)
            self.passages(handles)
            dependants = self.run("dependants", handles=handles)
            self.ids.update(dict.fromkeys([*doomed, *(id for _, id in dependants if id)], True))
            self.bare_nodes([*handles, *(handle for handle, _ in dependants)])

    def bare_nodes(self, handles: Collection[str]) -> None:
        for seal in self.run("erase_nodes", handles=list(set(handles)))[0][0] if handles else ():
            self._write.delta.seals.lift(seal)

    def passages(self, handles: list[str]) -> None:
        count, terms = self.run("erase_passages", handles=handles)[0]
        self._write.passages.count -= count
        self._write.passages.terms -= terms

    def _links(self, handles: list[str]) -> None:
        """An edge that a join has carried on to another claim stays there."""
        gone: list[str] = []
        for id, copies in self.run("links_at", handles=dict.fromkeys(handles, True)):
            _, seal, whole = copies[0]
            gone += (handle for handle, _, touches in copies if touches or whole)
            if whole:
                self.ids[id] = True
                self._write.delta.seals.lift(seal)
        self.run("erase_edges", handles=gone)

    def pasts(self, claims: Iterable[str], entities: Collection[str]) -> dict[str, str]:
        """Takes from these claims the versions that only erased statements backed, or that are at these entities.

        Gives the ids and handles of those that have none left.
        """
        emptied = {}
        gone, numbers, reworded = list[str](), list[list[object]](), dict[str, str]()
        spans: dict[str, tuple[int, int] | None] = {}
        for id, handle, rows, evidence, conflicts in self.run("pasts", ids=list(claims)):
            versions = [
                PastVersion(
                    edge, (start, end), retracted, tuple(triple), triple[0] in entities or triple[1] in entities
                )
                for edge, start, end, retracted, *triple in rows
            ]
            kept = trimmed(versions, map(tuple, evidence))
            if set(kept) == set(versions):
                continue
            gone += {each.handle for each in versions} - {each.handle for each in kept}
            numbers += ([each.handle, *each.span, number] for number, each in enumerate(kept, 1))
            believed = united(each.span for each in kept if not each.retracted)
            for edge, *span in conflicts:
                left = spans.get(edge, (span[0], span[1]))
                spans[edge] = left and last_part(left, believed)
            if not kept:
                emptied[id] = handle
            else:
                self._write.delta.handles[id] = handle
                self._write.delta.update_node(id, {"version": len(kept), "revision": kept[-1].span[0]})
                if {each.triple for each in kept} != {each.triple for each in versions}:
                    reworded[id] = handle
        self.run("erase_edges", handles=gone + [edge for edge, span in spans.items() if not span])
        self.run("trim_edges", rows=numbers + [[edge, *span, None] for edge, span in spans.items() if span])
        self._index_again(reworded)
        return emptied

    def _index_again(self, claims: dict[str, str]) -> None:
        write = self._write
        self.passages(list(claims.values()))
        for id, view in known_claims(write.snapshot(write.revision), claims).items():
            names = {each.id: each.name for each in (view.head, view.tail) if each}
            write.passages.add_claim(id, version_in(view, write.ontology), write.ontology, names)
