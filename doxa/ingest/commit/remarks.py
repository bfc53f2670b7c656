"""Comments, proposals, flags and the like: records that stand beside claims without altering them."""

import json

from doxa.core.errors import WAITS_FOR_REVIEW
from doxa.core.ids import Kind
from doxa.ingest.commit.request import NeedsReview, Outcome
from doxa.ingest.commit.write import Write
from doxa.ingest.files import cypher
from doxa.store.delta import Properties

CLAIMS_NAMED = 100


def add_remark(write: Write, kind: Kind, properties: Properties, about: str | None = None) -> str:
    """It stands until it is withdrawn, as an observation does."""
    id = write.ids.new(kind)
    common = {"space": write.space, "id": id, "author": write.request.author, "revision": write.revision}
    write.delta.node(
        id, ["Remark", kind.name.title()], common | {"recordedAt": write.time} | properties, [about] * bool(about)
    )
    if about:
        write.delta.edge(id, "FLAGS" if kind is Kind.FLAG else "ABOUT", about)
    write.admit(id)
    return id


def propose(write: Write, needed: NeedsReview) -> Outcome:
    """Puts a change in the review queue, unless the same one waits there."""
    change, claims = needed.change, needed.claims[:CLAIMS_NAMED]
    asked = {"operation": change.operation.name, "arguments": json.dumps(change.arguments, sort_keys=True)}
    if same := write.connection.run(cypher("same_proposal"), space=write.space, **asked):
        id = same[0][0]
    else:
        id = add_remark(write, Kind.PROPOSAL, {**asked, "summary": change.summary, "why": needed.why, "claims": claims})
    write.warn(f"Nothing has changed yet, since {needed.why}. {WAITS_FOR_REVIEW} as {id}.")
    return Outcome(claims=claims, made=id)
