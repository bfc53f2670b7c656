"""What hangs on claims. Each function serves any number of claims with a fixed number of statements."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.core.properties import Role
from doxa.core.text import fold
from doxa.core.time import BEGINNING, Instant, Period
from doxa.core.timeline.statements import EpistemicType, Hold, Provenance
from doxa.core.timeline.time_filters import ANYTIME
from doxa.language.screening.flags import Flag
from doxa.queries.files import cypher
from doxa.queries.filters import hop, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, view_of
from doxa.store.codec import read_time
from doxa.store.rows import Row

Claims = Sequence[ClaimView]


class EvidenceView(NamedTuple):
    id: str
    source: str
    epistemic_type: EpistemicType
    confidence: float | None
    predicate: str
    valid_from: Instant | None
    valid_until: Instant | None
    observed_at: Instant
    ending: bool
    key: str | None
    revision: int
    observation: str | None
    quote: str | None
    span: list[int] | None
    hold: Hold | None
    amends: str | None
    withdrawn: bool
    flags: list[Flag]
    agent: str
    provenance: Provenance


def claims_by_id(snapshot: Snapshot, wanted: Sequence[tuple[str, int]]) -> list[ClaimView | None]:
    """Each id at its own revision. The id of a claim that was joined to another reads as that one."""
    found = _versions(snapshot, wanted)
    if missing := [each for each in dict.fromkeys(wanted) if each not in found]:
        rows = snapshot.run(cypher("joined"), claims=missing)
        targets = {(id, revision): (target, revision) for id, revision, target in rows}
        joined = _versions(snapshot, list(targets.values()))
        found |= {each: joined[target] for each, target in targets.items() if target in joined}
    return [found.get(each) for each in wanted]


def known_claims(snapshot: Snapshot, ids: Iterable[str]) -> dict[str, ClaimView]:
    """Those of the ids that the snapshot knows, as `claims_by_id` reads them."""
    wanted = [(id, snapshot.revision) for id in ids]
    return {id: view for (id, _), view in zip(wanted, claims_by_id(snapshot, wanted), strict=True) if view}


def _versions(snapshot: Snapshot, wanted: Sequence[tuple[str, int]]) -> dict[tuple[str, int], ClaimView]:
    rows = snapshot.run(cypher("versions_by_id"), claims=list(dict.fromkeys(wanted))) if wanted else []
    return {(row[0], revision): view_of(row, revision) for revision, row in rows}


def _related(snapshot: Snapshot, claims: Claims, ids: Sequence[str | None]) -> list[ClaimView | None]:
    wanted = [(id, claim.as_of) for claim, id in zip(claims, ids, strict=True) if id]
    found = dict(zip(wanted, claims_by_id(snapshot, wanted), strict=True))
    others = (found.get((id or "", claim.as_of)) for claim, id in zip(claims, ids, strict=True))
    return [other and other.read_like(claim, snapshot.ontology) for claim, other in zip(claims, others, strict=True)]


def per_claim(snapshot: Snapshot, name: str, wanted: Sequence[object], **parameters: object) -> list[list[Row]]:
    """Runs a statement that answers with an index into `$claims` and one item a row."""
    most = limits.RESULT_OBJECTS
    rows = snapshot.run(cypher(name), claims=wanted, most=most + 1, **parameters)
    limits.at_most("Objects in one answer", len(rows), most, "Lower `first`, or select less.")
    items: list[list[Row]] = [[] for _ in wanted]
    for index, item in rows:
        items[index].append(item)
    return items


def as_of(claims: Claims) -> list[tuple[str, int]]:
    return [(claim.id, claim.as_of) for claim in claims]


def _with_retraction(claims: Claims) -> list[tuple[str, int, bool]]:
    return [(claim.id, claim.as_of, claim.status is Status.DEPRECATED) for claim in claims]


def successors(snapshot: Snapshot, claims: Claims) -> list[ClaimView | None]:
    return _related(snapshot, claims, [claim.successor for claim in claims])


def corrections(snapshot: Snapshot, claims: Claims, replaced: bool) -> list[ClaimView | None]:
    """The claim that each corrects if `replaced`, else the one that corrects it."""
    found = per_claim(snapshot, "corrections", as_of(claims), replaced=replaced)
    return _related(snapshot, claims, [ids[0] if ids else None for ids in found])


def histories(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[ClaimView]]:
    limits.check_page(first, skip)
    found = per_claim(snapshot, "history", as_of(claims), first=first, skip=skip)
    return [
        [claim][skip:][:first]
        if claim.premises
        else [view_of(row, snapshot.revision).read_like(claim, snapshot.ontology) for row in rows]
        for claim, rows in zip(claims, found, strict=True)
    ]


def version_counts(snapshot: Snapshot, claims: Claims) -> list[int]:
    superseded = [(claim.id, snapshot.revision) for claim in claims if claim.as_of < snapshot.revision]
    latest = dict(snapshot.run(cypher("version_counts"), claims=superseded)) if superseded else {}
    return [latest.get(claim.id, claim.number) for claim in claims]


def evidence(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[EvidenceView]]:
    limits.check_page(first, skip)
    found = per_claim(snapshot, "evidence", _with_retraction(claims), first=first, skip=skip)
    return [
        [_evidence(row, claim.status is Status.DEPRECATED) for row in rows]
        for claim, rows in zip(claims, found, strict=True)
    ]


def _evidence(row: Row, withdrawn: bool) -> EvidenceView:
    id, source, kind, confidence, predicate, start, end, observed, ending, key, revision, *rest = row
    text, quote, span, hold, amends, flags, agent, *provenance = rest
    return EvidenceView(
        id, source, EpistemicType[kind], confidence, predicate, start and read_time(start), end and read_time(end),
        read_time(observed), bool(ending), key, revision, text, quote, span, hold and Hold(hold), amends, withdrawn,
        sorted({Flag(name) for names in flags for name in names}), agent, Provenance(*provenance),
    )  # fmt: skip


def evidence_counts(snapshot: Snapshot, claims: Claims) -> list[int]:
    return [sum(counts) for counts in per_claim(snapshot, "count_evidence", _with_retraction(claims))]


def conflicts(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[tuple[ClaimView, Period]]]:
    """Each rival with the period that the two share."""
    limits.check_page(first, skip)
    if len(claims) * first > limits.RESULT_OBJECTS:  # counting them refuses much sooner than reading them
        expected = sum(min(first, max(0, count - skip)) for count in conflict_counts(snapshot, claims))
        limits.at_most("Objects in one answer", expected, limits.RESULT_OBJECTS, "Lower `first`, or select less.")
    found = per_claim(snapshot, "conflicts", as_of(claims), first=first, skip=skip)
    return [
        [
            (rival.read_like(claim, snapshot.ontology), shared)
            for rival in (view_of(row, claim.as_of) for row in rows)
            if (shared := claim.period.shared(rival.period))
        ]
        for claim, rows in zip(claims, found, strict=True)
    ]


def conflict_counts(snapshot: Snapshot, claims: Claims) -> list[int]:
    return [sum(counts) for counts in per_claim(snapshot, "count_conflicts", as_of(claims))]


def neighbours(snapshot: Snapshot, claims: Claims, later: bool, of_object: bool) -> list[ClaimView | None]:
    """The claim before or after each, among those of its predicate and context with the same subject, or object.

    They are ordered by start, then end. One that starts at the same instant is neither before nor after.
    """
    ontology = snapshot.ontology
    keys = []
    for claim in claims:
        shared = None if claim.premises else claim.ends()[of_object]
        role = Role(claim.property, claim.backwards != of_object)
        keys.append(shared and (shared.id, role, claim.context and fold(claim.context), claim.as_of, claim.negated))
    lines = list(dict.fromkeys(filter(None, keys)))
    wanted = [
        {
            "entity": id,
            "revision": revision,
            "hop": hop(ontology, [role], visibility(ANYTIME, negated=negated)),
            "context": context,
        }
        for id, role, context, revision, negated in lines
    ]
    timelines = {
        line: sorted((read_time(start) if start else BEGINNING, read_time(end), id) for start, end, id in rows)
        for line, rows in zip(lines, per_claim(snapshot, "timelines", wanted), strict=True)
    }
    ids: list[str | None] = []
    for claim, key in zip(claims, keys, strict=True):
        timeline = timelines[key] if key else []
        at = bisect_left(timeline, (claim.start() + 1,)) if later else bisect_left(timeline, (claim.start(),)) - 1
        ids.append(timeline[at][2] if 0 <= at < len(timeline) else None)
    return _related(snapshot, claims, ids)
