"""Takes out of the review queue what consolidation has proposed and could no longer be accepted."""

from doxa.core import limits
from doxa.core.proposals import Proposal
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.proposal_validator import Validator
from doxa.queries.belief.review import proposals
from doxa.queries.snapshot import Snapshot


def waiting_proposals(snapshot: Snapshot) -> list[str]:
    return [row["id"] for row in snapshot.run(cypher("waiting_proposals"), limit=limits.CHECKED_PROPOSALS)]


def withdraw_lapsed(write: Write, ids: list[str]) -> None:
    """Nobody has decided them, so each may be proposed again. A run that was held lapses when all its changes have."""
    if not (items := proposals(write.before, ids)):
        return
    changes = {id: list(map(Proposal.of, item.arguments["proposals"])) for id, item in items.items()}
    validator = Validator(write, [each for own in changes.values() for each in own], reviewed=True)
    lapsed = [id for id, own in changes.items() if all(map(validator.why_unfounded, own))]
    for id in lapsed:
        write.delta.handles[id] = items[id].handle
        write.changes.withdrawn.append(id)
    if lapsed:
        write.warn(f"Review items that no longer apply, and have left the queue: {len(lapsed):,}.")
