"""Keeps the ends of claims when a new built-in ontology no longer gives them, so that nothing becomes current unasked.

If `prefers` stops having one value at a time, the claim that a later preference ended would hold again. Only its owner
knows whether it should. So the end is stated, by a source of Doxa's own, and waits for review.
"""

import json

from doxa.core.ids import Kind
from doxa.core.planner.workspace import LiveClaim
from doxa.core.text import fold
from doxa.core.timeline.rivalry import Rivalry
from doxa.ingest.commit.claims import derive, ending_of
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.log.commits import Operation

SOURCE = "Doxa upgrade"


def keep_ends(write: Write, before: Rivalry) -> None:
    """For a write that has its new ontology, and has read the claims which that bears on."""
    if not (claims := _would_last_longer(write, before)):
        return
    for row in write.connection.run(cypher("source"), space=write.space, key=fold(SOURCE)):
        write.terms.know_source(SOURCE, row["id"])
        write.delta.handles[row["id"]] = row["handle"]
    for claim in claims:
        first = write.loader.statements[claim.summary.timings[0].id].statement
        ending = ending_of(write, first, claim.version.period.end, SOURCE)
        write.add(ending)
        proposal = {
            "operation": Operation.WITHDRAW.name,
            "arguments": json.dumps({"kind": "evidence", "target": ending.id}, sort_keys=True),
            "summary": "Let it hold again",
            "why": f"only a later value ended it, and {claim.version.triple.property} can now have several at once",
            "claims": [claim.id],
        }
        add_remark(write, Kind.PROPOSAL, proposal)
    write.warn(
        f"The built-in ontology no longer ends {len(claims):,} claims that it did. Their ends are kept, and wait in "
        "reviewQueue: accept one to let its claim hold again."
    )


def _would_last_longer(write: Write, before: Rivalry) -> list[LiveClaim]:
    """The claims that have lost rivals, and have a statement which would now reach past their end."""
    workspace = write.workspace
    derivation = derive(write, workspace)
    found = {}
    for derived in derivation.derived_claims:
        if before[derived.triple].seats != workspace.rivalry[derived.triple].seats:
            for timing in derived.timings:
                claim = workspace.claims[derivation.former[timing.id]]
                if not timing.ending and timing.reach is not None and timing.reach > claim.version.period.end:
                    found[claim.id] = claim
    return [found[id] for id in sorted(found)]
