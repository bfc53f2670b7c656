"""What consolidation leaves beside the claims: summaries, assemblies, moves between tiers, and tunings."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.proposals import Quote
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import observations_by_id
from doxa.store.codec import OPEN, read_time
from doxa.store.rows import Row

WEIGHTS, CENTRALITY = "weights", "centrality"


class SummaryView(NamedTuple):
    id: str
    text: str
    writer: str | None
    version: int
    previous: str | None
    revision: int
    standing: bool
    spans: list[tuple[str, int, int]]
    """Each quote's observation, start and end."""
    claims: list[str]
    handle: str

    @property
    def observations(self) -> list[str]:
        return list(dict.fromkeys(id for id, _, _ in self.spans))


class AssemblyView(NamedTuple):
    id: str
    name: str
    entities: list[str]
    claims: list[str]
    handle: str


class MoveView(NamedTuple):
    id: str
    memory: str
    tier: Tier
    pinned: bool
    why: str
    author: str
    recorded_at: Instant
    revision: int
    standing: bool


class TuningView(NamedTuple):
    id: str
    values: dict[str, float]
    revision: int
    standing: bool


def _page(snapshot: Snapshot, kind: Kind, first: int, skip: int, past: bool, what: str | None = None) -> list[Row]:
    limits.check_page(first, skip)
    rows = snapshot.run(cypher("remarks"), prefix=f"{kind}_", first=first, skip=skip, past=past, what=what)
    return [row["remark"] for row in rows]


def _page_about(snapshot: Snapshot, kind: Kind, ids: Collection[str], first: int, skip: int, past: bool) -> list[Row]:
    given = {"ids": list(ids), "prefix": f"{kind}_", "first": first, "skip": skip, "past": past}
    return [row["remark"] for row in snapshot.run(cypher("remarks_on"), **given)] if ids else []


def _summary(row: Row) -> SummaryView:
    spans = list(zip(row.get("quoted", ()), row.get("starts", ()), row.get("ends", ()), strict=True))
    return SummaryView(
        row["id"], row["text"], row.get("writer"), row["version"], row.get("previous"), row["revision"],
        row["standing"], spans, row.get("claims", []), row["handle"],
    )  # fmt: skip


def summaries(snapshot: Snapshot, first: int, skip: int, about: str | None = None) -> list[SummaryView]:
    """Newest first. Of one claim or observation, also their earlier versions."""
    limits.check_page(first, skip)
    if about is None:
        return list(map(_summary, _page(snapshot, Kind.SUMMARY, first, skip, False)))
    return list(map(_summary, _page_about(snapshot, Kind.SUMMARY, [check_filled("about", about)], first, skip, True)))


def summaries_citing(snapshot: Snapshot, ids: Collection[str], past: bool = False) -> list[SummaryView]:
    return list(map(_summary, _page_about(snapshot, Kind.SUMMARY, ids, OPEN, 0, past)))


def quotes_in(snapshot: Snapshot, found: Sequence[SummaryView]) -> list[list[Quote]]:
    """Without those from an observation that has since been withdrawn, quarantined or edited out."""
    said = observations_by_id(snapshot, [id for each in found for id in each.observations])
    texts = {
        each.id: each.text
        for each in said
        if each and each.stale_since is None and not (each.withdrawn or each.quarantined)
    }
    return [[Quote(id, start, texts[id][start:end]) for id, start, end in each.spans if id in texts] for each in found]


def assemblies(snapshot: Snapshot, first: int, skip: int = 0) -> list[AssemblyView]:
    rows = _page(snapshot, Kind.ASSEMBLY, first, skip, False)
    return [AssemblyView(row["id"], row["name"], row["entities"], row["claims"], row["handle"]) for row in rows]


def moves(snapshot: Snapshot, about: str | None, first: int, skip: int) -> list[MoveView]:
    limits.check_page(first, skip)
    rows = (
        _page(snapshot, Kind.MOVE, first, skip, True)
        if about is None
        else _page_about(snapshot, Kind.MOVE, [check_filled("about", about)], first, skip, True)
    )
    return [
        MoveView(
            row["id"], row["about"], Tier[row["tier"]], row["pinned"], row["why"], row["author"],
            read_time(row["recordedAt"]), row["revision"], row["standing"],
        )
        for row in rows
    ]  # fmt: skip


def tunings(snapshot: Snapshot, what: str, first: int, past: bool) -> list[TuningView]:
    return [
        TuningView(row["id"], dict(zip(row["names"], row["values"], strict=True)), row["revision"], row["standing"])
        for row in _page(snapshot, Kind.TUNING, first, 0, past, what)
    ]


def tuned(snapshot: Snapshot, what: str) -> dict[str, float]:
    return next((each.values for each in tunings(snapshot, what, 1, False)), {})
