"""Runs SPARQL and SHACL on a space. The graphs that were last read, and a process that holds them, are kept."""

import pickle
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from doxa.core import limits
from doxa.core.errors import limit_exceeded, shown
from doxa.core.time import BEGINNING, FOREVER, Instant, Period
from doxa.core.timeline import time_filters as times
from doxa.ontology.engines.process import EngineProcess, Graphs
from doxa.queries.cypher_files import cypher
from doxa.queries.rdf.space_graphs import SpaceGraphs, read_graphs, searches
from doxa.queries.snapshot import Snapshot, dropped_meanwhile
from doxa.store.caches import CacheKind
from doxa.store.codec import read_time, stored_time

T = TypeVar("T")


class _Read(NamedTuple):
    state: Hashable
    period: Period
    graphs: SpaceGraphs
    pickled: bytes


@dataclass(slots=True)
class _Kept:
    read: _Read | None = None
    idle: deque[EngineProcess] = field(default_factory=lambda: deque(maxlen=1))
    is_released: bool = False

    def release(self) -> None:
        self.read, self.is_released = None, True
        with suppress(IndexError):
            self.idle.pop().stop()


_KEPT = CacheKind[_Kept](4, _Kept.release)


def run_on_graphs(snapshot: Snapshot, at: Instant, task: Callable[[Graphs], T]) -> tuple[T, SpaceGraphs]:
    caches = snapshot.connection.database.caches
    if (kept := caches.get(_KEPT, snapshot.space)) is None:
        caches.put(_KEPT, snapshot.space, kept := _Kept())  # before reading, so that an erasure meanwhile forgets it
    state, read = _state(snapshot), kept.read
    if not (read and read.state == state and read.period.start <= at < read.period.end):
        _check_size(snapshot, at)
        period, graphs = _steady_period(snapshot, at), read_graphs(snapshot, at)
        read = kept.read = _Read(state, period, graphs, pickle.dumps(graphs.graphs()))
    process = _process(kept)
    try:
        return process.run(task, read.pickled), read.graphs
    finally:
        if process.is_usable:
            kept.idle.append(process)
        if kept.is_released:
            kept.release()
        snapshot.connection.restart_time_limit()


def _process(kept: _Kept) -> EngineProcess:
    try:
        process = kept.idle.pop()
    except IndexError:
        return EngineProcess()
    return process if process.is_usable else EngineProcess()


def _state(snapshot: Snapshot) -> Hashable:
    """An erasure changes earlier revisions too, and another server may have made one."""
    if not (spaces := snapshot.run(cypher("space_state"))):
        raise dropped_meanwhile(snapshot.space)
    return snapshot.incarnation, spaces[0]["erasedIn"], snapshot.revision


def _check_size(snapshot: Snapshot, at: Instant) -> None:
    room = limits.GRAPH_CLAIMS + 1
    for search in searches(snapshot, times.at(at)):
        if not (room := room - snapshot.run(cypher("count_up_to"), **search.parameters, limit=room)[0]["claims"]):
            raise limit_exceeded(
                f"Over {limits.GRAPH_CLAIMS:,} claims hold in the space {shown(snapshot.space)} at that time, which is "
                "the limit for SPARQL and shapes. Use GraphQL or Cypher, or load `doxa export` into a triple store."
            )


def _steady_period(snapshot: Snapshot, at: Instant) -> Period:
    """The time around an instant in which no claim begins or ends."""
    statement, everything = cypher("steady_period"), searches(snapshot, times.ANYTIME)
    rows = [snapshot.run(statement, **search.parameters, at=stored_time(at))[0] for search in everything]
    return Period(
        max((read_time(row["start"]) for row in rows if row["start"]), default=BEGINNING),
        min((read_time(row["end"]) for row in rows if row["end"]), default=FOREVER),
    )
