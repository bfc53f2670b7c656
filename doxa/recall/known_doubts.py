"""The doubts that consolidation has raised about claims. They count from then on, unless a reviewer rejects them."""

import json
from collections.abc import Sequence

from doxa.core.proposals import Proposal, Rebut
from doxa.core.time import Instant
from doxa.queries.belief.sources import is_untrusted
from doxa.queries.claims import details
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import observations_by_id
from doxa.queries.views import ClaimView
from doxa.recall.candidates import Quotation
from doxa.recall.cypher_files import cypher
from doxa.recall.recalled import Doubt

_STATEMENTS = 100


def known_doubts(snapshot: Snapshot, claims: Sequence[ClaimView], at: Instant) -> dict[str, Doubt]:
    """By claim, the newest whose text was said by `at` and still stands. A later statement ends a doubt."""
    by_id, found = {each.id: each for each in claims}, dict[str, Doubt]()
    for row in snapshot.run(cypher("proposed_rebuttals"), claims=list(by_id)) if claims else ():
        proposal = Proposal.of(json.loads(row["arguments"])["proposals"][0])
        if not (isinstance(proposal.change, Rebut) and proposal.quotes) or proposal.change.claim in found:
            continue
        claim, quote = by_id[proposal.change.claim], proposal.quotes[0]
        (said,) = observations_by_id(snapshot, [quote.observation])
        if (
            said
            and said.text[quote.start : quote.end] == quote.text
            and not (said.withdrawn or said.quarantined or is_untrusted(snapshot, said.source))
            and said.stale_since is None
            and last_stated(snapshot, claim, at) <= said.observed_at <= at
        ):
            span = quote.start, quote.end
            found[claim.id] = Doubt(claim, Quotation(said, span, span), proposal.confidence)
    return found


def latest_evidence(snapshot: Snapshot, claim: ClaimView) -> list[details.EvidenceView]:
    (count,) = details.evidence_counts(snapshot, [claim])
    return details.evidence(snapshot, [claim], _STATEMENTS, max(0, count - _STATEMENTS))[0]


def last_stated(snapshot: Snapshot, claim: ClaimView, at: Instant) -> Instant:
    """By the time `at`, and not before its start."""
    times = (each.observed_at for each in latest_evidence(snapshot, claim))
    return max([claim.start(), *(each for each in times if each <= at)])
