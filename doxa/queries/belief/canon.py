"""Claims against the rules of canonization."""

from dataclasses import replace

from doxa.core import limits
from doxa.core.belief.canon import Candidate, Check, check_rules
from doxa.core.planner.status import Status
from doxa.core.timeline.time_filters import ANYTIME
from doxa.queries.belief.strength import beliefs, voices
from doxa.queries.claims.details import Claims, as_of, conflict_counts, per_claim
from doxa.queries.claims.search import Search
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.codec import read_time


def rule_checks(snapshot: Snapshot, claims: Claims) -> list[list[Check]]:
    """Under the snapshot's rules, at its time."""
    facts = zip(
        claims,
        voices(snapshot, claims),
        beliefs(snapshot, claims),
        conflict_counts(snapshot, claims),
        per_claim(snapshot, "first_recorded", as_of(claims)),
        strict=True,
    )
    checks = []
    for claim, sources, belief, rivals, recorded in facts:
        types = {each.source.id: each.types for each in sources if each.weight and not each.source.trust.untrusted}
        since, feedback = (read_time(recorded[0][0]), recorded[0][1]) if recorded else (claim.recorded_at, [])
        helpful = 2 * sum(feedback) - len(feedback)
        candidate = Candidate(claim.status in BELIEVED and not claim.premises, types, belief, rivals, since, helpful)
        checks.append(check_rules(snapshot.ontology.canon_rules(claim.property), candidate, snapshot.now))
    return checks


def drift(
    snapshot: Snapshot, where: ClaimFilter, first: int, skip: int
) -> tuple[list[tuple[ClaimView, list[Check]]], int, bool]:
    """A page of the canonical claims that fail a rule, with those rules; their number; and whether a bound cut it."""
    limits.check_page(first, skip)
    most, canonical = limits.VISITED_CLAIMS, replace(where, statuses=frozenset({Status.CANONICAL}))
    found = [
        each
        for negated in (False, True)
        for each in Search(snapshot, replace(canonical, negated=negated), ANYTIME).find(most + 1)
    ]
    checked = zip(found[:most], rule_checks(snapshot, found[:most]), strict=True)
    failing = [(claim, unmet) for claim, checks in checked if (unmet := [each for each in checks if not each.met])]
    return failing[skip:][:first], len(failing), len(found) > most
