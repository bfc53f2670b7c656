"""Writes the same to a space and to the naive model, and compares what they hold."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from math import inf

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
)

from doxa.core.planner import statement_summary
from doxa.ingest.commit import loader
from doxa.store import delta
from tests.support.memory import Word, triple

ZERO = datetime(2020, 1, 1, tzinfo=UTC)

SELECT = """id viewId subject { name } predicate object { name } value context negated
    validFrom validUntil status recordedAt
    supersededBy { id } conflicts { claim { id } during { from until } } conflictCount versionCount evidenceCount
    evidence { id source validFrom validUntil ending revision }"""
EVERY_STATUS = [
    Word(each) for each in ("PROVISIONAL", "SUPPORTED", "CANONICAL", "DISPUTED", "DEPRECATED", "QUARANTINED")
]


def time(hour):
    return None if hour in (None, inf, -inf) else (ZERO + timedelta(hours=hour)).isoformat().replace("+00:00", "Z")


def claim_input(said):
    subject, predicate, object = said.fact
    fields = {
        "subject": subject,
        "predicate": predicate,
        "object": object,
        "context": said.context,
        "source": said.source,
        "negated": said.negated,
        "epistemicType": Word(said.type),
    }
    return fields | {"validFrom": time(said.start), "validUntil": time(said.end)}


def record(memory, sayings, **arguments):
    """A statement with no start needs an observation to give it one."""
    loose = [claim_input(each) for each in sayings if each.start is not None]
    observations = [
        {"text": "said", "source": each.source, "observedAt": time(each.observed), "claims": [claim_input(each)]}
        for each in sayings
        if each.start is None
    ]
    return memory.record(*loose, observations=observations, select="revision", **arguments)


def everything(memory, select, revision=None):
    snapshot = revision and {"revision": revision}
    return [
        claim
        for negated in (False, True)
        for claim in memory.claims(select=select, snapshot=snapshot, status=EVERY_STATUS, negated=negated)
    ]


def describe_belief(world, belief):
    evidence = Counter((each.source, time(each.start), time(each.end)) for each in belief.evidence)
    return belief.triple, time(belief.start), time(belief.end), world.status(belief), frozenset(evidence.items())


def describe_claim(rules, claim):
    evidence = Counter((each["source"], each["validFrom"], each["validUntil"]) for each in claim["evidence"])
    return (
        rules.triple(triple(claim), claim["context"], claim["negated"]),
        claim["validFrom"],
        claim["validUntil"],
        claim["status"],
        frozenset(evidence.items()),
    )


def compare(world, claims):
    found = {claim["id"]: describe_claim(world.rules, claim) for claim in claims}
    beliefs = {describe_belief(world, each): each for each in world.beliefs}
    assert Counter(found.values()) == Counter(describe_belief(world, each) for each in world.beliefs)
    for claim in claims:
        belief = beliefs[found[claim["id"]]]
        overlaps = Counter(
            (describe_belief(world, each), time(max(each.start, belief.start)), time(min(each.end, belief.end)))
            for each in world.conflicts(belief)
        )
        assert overlaps == Counter(
            (found[each["claim"]["id"]], *each["during"].values()) for each in claim["conflicts"]
        )
        successor = claim["supersededBy"] and found[claim["supersededBy"]["id"]]
        assert successor in ([describe_belief(world, each) for each in world.successors(belief)] or [None])
        assert (claim["evidenceCount"], claim["conflictCount"]) == (len(belief.evidence), overlaps.total())


class Sized(RuleBasedStateMachine):
    """Runs as shipped, or with the smallest digests, reads and parts."""

    database = None

    def __init__(self):
        super().__init__()
        self.patch = pytest.MonkeyPatch()

    @initialize(lean=st.booleans())
    def choose_sizes(self, lean):
        for module, name, size in (
            (statement_summary, "KEPT_WHOLE", 0),
            (loader, "FIRST_READ", 1),
            (delta, "PART_SIZE", 7),
        ) * lean:
            self.patch.setattr(module, name, size)
