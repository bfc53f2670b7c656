"""The details of claims: versions, evidence, rivals and neighbours in time.

Each function serves any number of claims with a fixed number of statements.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.core.properties import Role
from doxa.core.rdf_form import RdfForm, read_form
from doxa.core.text import fold
from doxa.core.time import BEGINNING, Instant, Period
from doxa.core.timeline.statements import EpistemicType, Hold, Provenance
from doxa.core.timeline.time_filters import ANYTIME
from doxa.core.values import ValueType
from doxa.language.screening.flags import Flag
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import Parameters, hop, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, view_of
from doxa.store.codec import read_time
from doxa.store.rows import Row, rows_as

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
    row: str | None
    last_listed: Instant | None
    absent_from: Instant | None
    """With the two before, as in `Listing`."""
    rdf: RdfForm | None


class _VersionRow(NamedTuple):
    revision: int
    version: Row


class _ItemRow(NamedTuple):
    claim_index: int
    item: Row


def claims_by_id(snapshot: Snapshot, wanted: Sequence[tuple[str, int]]) -> list[ClaimView | None]:
    """Each id at its own revision. The id of a claim that was joined to another reads as that one."""
    found = _versions(snapshot, wanted)
    missing = [each for each in wanted if each not in found]
    if missing:
        rows = snapshot.run(cypher("joined"), claims=_distinct_parameters(missing))
        targets = {(row["id"], row["revision"]): (row["target"], row["revision"]) for row in rows}
        joined = _versions(snapshot, list(targets.values()))
        found |= {each: joined[target] for each, target in targets.items() if target in joined}
    return [found.get(each) for each in wanted]


def known_claims(snapshot: Snapshot, ids: Iterable[str]) -> dict[str, ClaimView]:
    """Those of the ids that the snapshot knows, as `claims_by_id` reads them."""
    wanted = [(id, snapshot.revision) for id in ids]
    return {id: view for (id, _), view in zip(wanted, claims_by_id(snapshot, wanted), strict=True) if view}


def _versions(snapshot: Snapshot, wanted: Sequence[tuple[str, int]]) -> dict[tuple[str, int], ClaimView]:
    if not wanted:
        return {}
    found = {}
    for row in rows_as(_VersionRow, snapshot.run(cypher("versions_by_id"), claims=_distinct_parameters(wanted))):
        view = view_of(row.version, row.revision)
        found[view.id, row.revision] = view
    return found


def _distinct_parameters(wanted: Iterable[tuple[str, int]]) -> list[Parameters]:
    return [{"id": id, "revision": revision} for id, revision in dict.fromkeys(wanted)]


def _related(snapshot: Snapshot, claims: Claims, ids: Sequence[str | None]) -> list[ClaimView | None]:
    wanted = [(id, claim.as_of) for claim, id in zip(claims, ids, strict=True) if id]
    found = dict(zip(wanted, claims_by_id(snapshot, wanted), strict=True))
    others = (found.get((id or "", claim.as_of)) for claim, id in zip(claims, ids, strict=True))
    return [other and other.read_like(claim, snapshot.ontology) for claim, other in zip(claims, others, strict=True)]


def per_claim(snapshot: Snapshot, name: str, wanted: Sequence[Parameters], **parameters: object) -> list[list[Row]]:
    """Runs a statement whose rows each have a `claimIndex` into `$claims` and an `item`. Gives each claim's items."""
    most = limits.RESULT_OBJECTS
    rows = snapshot.run(cypher(name), claims=wanted, most=most + 1, **parameters)
    limits.at_most("Objects in one answer", len(rows), most, "Lower `first`, or select less.")
    items: list[list[Row]] = [[] for _ in wanted]
    for row in rows_as(_ItemRow, rows):
        items[row.claim_index].append(row.item)
    return items


def claim_parameters(claims: Claims) -> list[Parameters]:
    """The `$claims` of `_each_claim.cypher`."""
    return [{"id": claim.id, "revision": claim.as_of} for claim in claims]


def _evidence_parameters(claims: Claims) -> list[Parameters]:
    """The `$claims` of `_each_evidenced_claim.cypher`."""
    return [
        {"id": claim.id, "revision": claim.as_of, "retracted": claim.status is Status.DEPRECATED} for claim in claims
    ]


def successors(snapshot: Snapshot, claims: Claims) -> list[ClaimView | None]:
    return _related(snapshot, claims, [claim.successor for claim in claims])


def corrections(snapshot: Snapshot, claims: Claims, replaced: bool) -> list[ClaimView | None]:
    """The claim that each corrects if `replaced`, else the one that corrects it."""
    found = per_claim(snapshot, "corrections", claim_parameters(claims), replaced=replaced)
    return _related(snapshot, claims, [ids[0] if ids else None for ids in found])


def histories(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[ClaimView]]:
    """A page of each claim's versions. An inferred claim is not stored, so it is its own only version."""
    limits.check_page(first, skip)
    stored = per_claim(snapshot, "history", claim_parameters(claims), first=first, skip=skip)
    found = []
    for claim, versions in zip(claims, stored, strict=True):
        if claim.inferred():
            found.append([claim][skip:][:first])
        else:
            found.append([view_of(each, snapshot.revision).read_like(claim, snapshot.ontology) for each in versions])
    return found


def version_counts(snapshot: Snapshot, claims: Claims) -> list[int]:
    superseded = [
        {"id": claim.id, "revision": snapshot.revision} for claim in claims if claim.as_of < snapshot.revision
    ]
    rows = snapshot.run(cypher("version_counts"), claims=superseded) if superseded else []
    latest = {row["id"]: row["number"] for row in rows}
    return [latest.get(claim.id, claim.number) for claim in claims]


def evidence(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[EvidenceView]]:
    limits.check_page(first, skip)
    found = per_claim(snapshot, "evidence", _evidence_parameters(claims), first=first, skip=skip)
    return [[_evidence(row, claim) for row in rows] for claim, rows in zip(claims, found, strict=True)]


def _evidence(row: Row, claim: ClaimView) -> EvidenceView:
    return EvidenceView(
        id=row["id"],
        source=row["source"],
        epistemic_type=EpistemicType[row["epistemicType"]],
        confidence=row["confidence"],
        predicate=row["predicate"],
        valid_from=read_time(row["validFrom"]) if row["validFrom"] else None,
        valid_until=read_time(row["validUntil"]) if row["validUntil"] else None,
        observed_at=read_time(row["observedAt"]),
        ending=bool(row["ending"]),
        key=row["key"],
        revision=row["revision"],
        observation=row["observation"],
        quote=row["quote"],
        span=row["span"],
        hold=Hold(row["hold"]) if row["hold"] else None,
        amends=row["amends"],
        withdrawn=claim.status is Status.DEPRECATED,
        flags=sorted({Flag(name) for names in row["flags"] for name in names}),
        agent=row["agent"],
        provenance=Provenance(row["extractor"], row["copiedFrom"]),
        row=row["row"],
        last_listed=row["lastListed"],
        absent_from=row["absentFrom"],
        rdf=row["written"] and _rdf_form(row["written"], claim),
    )


def rdf_forms(snapshot: Snapshot, claims: Claims) -> list[list[RdfForm]]:
    """Of each claim's statements that came from RDF."""
    found = per_claim(snapshot, "rdf_forms", claim_parameters(claims))
    return [[_rdf_form(row, claim) for row in rows] for claim, rows in zip(claims, found, strict=True)]


def _rdf_form(written: Row, claim: ClaimView) -> RdfForm:
    """Beside the claim as it reads, which may be from the other end, or with another spelling of the value."""
    form, value = read_form(json.loads(written["rdf"])), written["value"]
    if value is None:
        return form._replace(backwards=form.backwards != (written["subject"] != claim.ends()[0].id))
    type = ValueType(written["datatype"], written["language"])
    same = (repr(value), type) == (repr(claim.value), claim.value_type)
    return form if same or form.iri else form.spelling(value, type)


def evidence_counts(snapshot: Snapshot, claims: Claims) -> list[int]:
    return [sum(counts) for counts in per_claim(snapshot, "count_evidence", _evidence_parameters(claims))]


def conflicts(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[tuple[ClaimView, Period]]]:
    """Each rival with the period that the two share."""
    limits.check_page(first, skip)
    if len(claims) * first > limits.RESULT_OBJECTS:  # counting them refuses much sooner than reading them
        expected = sum(min(first, max(0, count - skip)) for count in conflict_counts(snapshot, claims))
        limits.at_most("Objects in one answer", expected, limits.RESULT_OBJECTS, "Lower `first`, or select less.")
    stored = per_claim(snapshot, "conflicts", claim_parameters(claims), first=first, skip=skip)
    found = []
    for claim, versions in zip(claims, stored, strict=True):
        overlaps = []
        for version in versions:
            rival = view_of(version, claim.as_of)
            if shared := claim.period.shared(rival.period):
                overlaps.append((rival.read_like(claim, snapshot.ontology), shared))
        found.append(overlaps)
    return found


def conflict_counts(snapshot: Snapshot, claims: Claims) -> list[int]:
    return [sum(counts) for counts in per_claim(snapshot, "count_conflicts", claim_parameters(claims))]


class _TimelineKey(NamedTuple):
    entity: str
    role: Role
    context: str | None
    revision: int
    negated: bool


class _TimelineEntry(NamedTuple):
    start: Instant
    end: Instant
    claim: str


def neighbours(snapshot: Snapshot, claims: Claims, later: bool, of_object: bool) -> list[ClaimView | None]:
    """The claim before or after each, among those of its predicate and context with the same subject, or object.

    They are ordered by start, then end. One that starts at the same instant is neither before nor after.
    """
    keys = [_timeline_key(claim, of_object) for claim in claims]
    timelines = _read_timelines(snapshot, list(dict.fromkeys(key for key in keys if key)))
    ids: list[str | None] = []
    for claim, key in zip(claims, keys, strict=True):
        timeline = timelines[key] if key else []
        if later:
            at = bisect_right(timeline, claim.start(), key=lambda entry: entry.start)
        else:
            at = bisect_left(timeline, claim.start(), key=lambda entry: entry.start) - 1
        ids.append(timeline[at].claim if 0 <= at < len(timeline) else None)
    return _related(snapshot, claims, ids)


def _timeline_key(claim: ClaimView, of_object: bool) -> _TimelineKey | None:
    """An inferred claim is on no timeline, and a claim with a value is on none of an object."""
    subject, object = claim.ends()
    entity = object if of_object else subject
    if claim.inferred() or not entity:
        return None
    role = Role(claim.property, claim.backwards != of_object)
    return _TimelineKey(entity.id, role, claim.context and fold(claim.context), claim.as_of, claim.negated)


def _read_timelines(snapshot: Snapshot, keys: list[_TimelineKey]) -> dict[_TimelineKey, list[_TimelineEntry]]:
    wanted = [
        {
            "entity": key.entity,
            "revision": key.revision,
            "hop": hop(snapshot.ontology, [key.role], visibility(ANYTIME, negated=key.negated)),
            "context": key.context,
        }
        for key in keys
    ]

    def entry(row: Row) -> _TimelineEntry:
        start = read_time(row["validFrom"]) if row["validFrom"] else BEGINNING
        return _TimelineEntry(start, read_time(row["validUntil"]), row["id"])

    found = per_claim(snapshot, "timelines", wanted)
    return {key: sorted(map(entry, rows)) for key, rows in zip(keys, found, strict=True)}
