"""Comments, proposals, flags and the like: records that stand beside claims without altering them."""

import json

from doxa.core.errors import WAITS_FOR_REVIEW
from doxa.core.ids import Kind
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.write import NeedsReview, Write
from doxa.ingest.cypher_files import cypher
from doxa.store.delta import Properties

CLAIMS_NAMED = 100


def add_remark(write: Write, kind: Kind, properties: Properties, about: str | None = None) -> str:
    """It stands until it is withdrawn, as an observation does."""
    id = write.ids.new(kind)
    common = {"space": write.space, "id": id, "author": write.request.author, "revision": write.revision}
    labels, ties = ["Remark", kind.name.title()], [about] if about else []
    write.delta.node(id, labels, common | {"recordedAt": write.time} | properties, ties)
    if about:
        write.delta.edge(id, "FLAGS" if kind is Kind.FLAG else "ABOUT", about)
    write.changes.admitted.append(id)
    return id


def queue_for_review(write: Write, job: Job, needed: NeedsReview) -> Outcome:
    """Puts the job's mutation in the review queue, unless the same one waits there."""
    assert job.for_review  # nothing else needs review as a whole
    queued, claims = job.for_review(write), needed.claims[:CLAIMS_NAMED]
    asked = {"operation": job.operation.name, "arguments": json.dumps(queued.arguments, sort_keys=True)}
    if same := write.connection.run(cypher("same_proposal"), space=write.space, **asked):
        id = same[0]["id"]
    else:
        id = add_remark(write, Kind.PROPOSAL, {**asked, "summary": queued.summary, "why": needed.why, "claims": claims})
    write.warn(f"Nothing has changed yet, since {needed.why}. {WAITS_FOR_REVIEW} as {id}.")
    return Outcome(claims=claims, made=id)
