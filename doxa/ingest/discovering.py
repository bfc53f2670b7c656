"""`discoverOntology`: behaviours that the claims suggest go to the review queue, or where the space opts in, apply."""

import json
from collections.abc import Sequence

from doxa.core import limits
from doxa.core.ids import Kind
from doxa.ingest.files import cypher
from doxa.ingest.ontology_edit import document_text, put_document
from doxa.ingest.remarks import add_remark
from doxa.ingest.request import Outcome
from doxa.ingest.transaction import Job
from doxa.ingest.write import Write
from doxa.ontology.documents import Document
from doxa.queries.commits import Operation
from doxa.queries.discoveries import PREFIX, Discovery, brought_up_to_date
from doxa.store.codec import OPEN

DOCUMENT = "discovered"


def propose_discoveries(found: Sequence[Discovery], truncated: bool) -> Job:
    """The claims were read before the space is locked. What has been decided once is not brought up again."""

    def act(write: Write) -> Outcome:
        operation, sure, confident = Operation.DISCOVER_ONTOLOGY.name, write.ontology.auto_apply, list[str]()
        earlier = write.link.run(cypher("all_proposals"), space=write.space, operation=operation)[0][0]
        for pattern, turtle, counter_examples in found:
            if (arguments := json.dumps({"turtle": turtle})) in earlier:
                continue
            why = f"Support {pattern.support:,}, against {pattern.against:,}, confidence {pattern.confidence()}."
            proposal = {"operation": operation, "arguments": arguments, "summary": turtle, "why": why}
            id = add_remark(write, Kind.PROPOSAL, proposal | {"claims": [each.id for each in counter_examples]})
            if sure is not None and pattern.confidence() >= sure:
                write.withdraw_node(id)
                confident.append(turtle)
                write.warn(f"Applied {turtle} {why}")
        if confident:
            adopt(write, confident)
        if truncated:
            write.warn(f"Only a sample of about {limits.VISITED_CLAIMS:,} claims was looked at.")
        return Outcome()

    return Job(Operation.DISCOVER_ONTOLOGY, act, None)


def adopt(write: Write, lines: Sequence[str]) -> Outcome:
    """Their document comes last, so that a property that an editor declares later takes the name."""
    text = document_text(write, DOCUMENT)
    added = "".join(f"{brought_up_to_date(line, write.ontology)}\n" for line in lines)
    put_document(
        write,
        Document(DOCUMENT, text.rstrip() + "\n" * bool(text) + PREFIX * (PREFIX not in text) + added),
        position=OPEN,
    )
    return Outcome()
