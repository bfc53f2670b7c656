"""Deleting from the graph, which only an erasure does."""

from collections import Counter
from collections.abc import Collection, Iterable

from doxa.core.timeline.erased_history import PastVersion, last_part, trimmed, united
from doxa.ingest.commit.records import version_in
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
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
            self._edges(handles)
            self.passages(handles)
            dependants = self.run("dependants", handles=handles)
            self.ids.update(dict.fromkeys([*doomed, *(row["id"] for row in dependants if row["id"])], True))
            self.bare_nodes([*handles, *(row["handle"] for row in dependants)])

    def bare_nodes(self, handles: Collection[str]) -> None:
        if handles:
            (erased,) = self.run("erase_nodes", handles=list(set(handles)))
            for seal in erased["seals"]:
                self._write.delta.seals.lift(seal)

    def passages(self, handles: list[str]) -> None:
        (erased,) = self.run("erase_passages", handles=handles)
        self._write.passages.count -= erased["passages"]
        self._write.passages.terms -= erased["terms"]

    def _edges(self, handles: list[str]) -> None:
        """An edge that a join has carried on to another claim stays there."""
        gone: list[str] = []
        for row in self.run("edges_at", handles=dict.fromkeys(handles, True)):
            latest = row["copies"][0]
            gone += (copy["handle"] for copy in row["copies"] if copy["touches"] or latest["touches"])
            if latest["touches"]:
                self.ids[row["id"]] = True
                self._write.delta.seals.lift(latest["seal"])
        self.run("erase_edges", handles=gone)

    def pasts(self, claims: Iterable[str], entities: Collection[str]) -> dict[str, str]:
        """Takes from these claims the versions that only erased statements backed, or that are at these entities.

        Gives the ids and handles of those that have none left.
        """
        emptied: dict[str, str] = {}
        reworded: dict[str, str] = {}
        gone: list[str] = []
        trims: list[dict[str, object]] = []
        conflict_spans: dict[str, tuple[int, int] | None] = {}
        for row in self.run("pasts", ids=list(claims)):
            id, handle = row["id"], row["handle"]
            versions = [_past_version(each, entities) for each in row["versions"]]
            kept = trimmed(versions, map(_span, row["evidence"]))
            if set(kept) == set(versions):
                continue
            gone += {each.handle for each in versions} - {each.handle for each in kept}
            trims += (_trim(each.handle, each.span, number) for number, each in enumerate(kept, 1))
            believed = united(each.span for each in kept if not each.retracted)
            for conflict in row["conflicts"]:
                left = conflict_spans.get(conflict["handle"], _span(conflict))
                conflict_spans[conflict["handle"]] = left and last_part(left, believed)
            if not kept:
                emptied[id] = handle
            else:
                self._write.delta.handles[id] = handle
                self._write.delta.update_node(id, {"version": len(kept), "revision": kept[-1].span[0]})
                if {each.triple for each in kept} != {each.triple for each in versions}:
                    reworded[id] = handle
        self.run("erase_edges", handles=gone + [edge for edge, span in conflict_spans.items() if not span])
        self.run("trim_edges", rows=trims + [_trim(edge, span) for edge, span in conflict_spans.items() if span])
        self._index_again(reworded)
        return emptied

    def _index_again(self, claims: dict[str, str]) -> None:
        write = self._write
        self.passages(list(claims.values()))
        for id, view in known_claims(write.snapshot(write.revision), claims).items():
            names = {each.id: each.name for each in (view.head, view.tail) if each}
            write.passages.add_claim(id, version_in(view, write.ontology), write.ontology, names)


def _span(edge: Row) -> tuple[int, int]:
    return edge["revision"], edge["untilRevision"]


def _past_version(row: Row, erased_entities: Collection[str]) -> PastVersion:
    triple = row["subject"], row["object"], row["predicateKey"], row["contextKey"], row["value"]
    at_erased_entity = row["subject"] in erased_entities or row["object"] in erased_entities
    return PastVersion(row["handle"], _span(row), row["retracted"], triple, at_erased_entity)


def _trim(handle: str, span: tuple[int, int], version: int | None = None) -> dict[str, object]:
    """For `trim_edges.cypher`. A conflict has no `version`."""
    revision, until_revision = span
    return {"handle": handle, "revision": revision, "untilRevision": until_revision, "version": version}
