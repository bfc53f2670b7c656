"""`discoverOntology`: behaviours that the claims suggest go to the review queue, or where the space opts in, apply."""

import json
from collections.abc import Sequence

from doxa.core import limits
from doxa.core.ids import Kind
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.ontology_edit import document_text, put_document
from doxa.ontology.documents import Document
from doxa.queries.log.commits import Operation
from doxa.queries.ontology.discoveries import PREFIX, Discovery, brought_up_to_date
from doxa.store.codec import OPEN

DOCUMENT = "discovered"


def propose_discoveries(found: Sequence[Discovery], truncated: bool) -> Job:
    """The claims were read before the space is locked. What has been decided once is not brought up again."""

    def stage(write: Write) -> Outcome:
        earlier, sure, confident = proposed_before(write), write.ontology.auto_apply, list[str]()
        for pattern, turtle, counter_examples in found:
            if turtle in earlier:
                continue
            why, claims = pattern.grounds(), [each.id for each in counter_examples]
            id = queue_discovery(write, turtle, why, claims)
            if sure is not None and pattern.confidence() >= sure:
                write.changes.withdrawn.append(id)
                confident.append(turtle)
                write.warn(f"Applied {turtle} {why}")
        if confident:
            adopt(write, confident)
        if truncated:
            write.warn(f"Only a sample of about {limits.VISITED_CLAIMS:,} claims was looked at.")
        return Outcome()

    return Job(Operation.DISCOVER_ONTOLOGY, stage, None)


def proposed_before(write: Write) -> set[str]:
    """The lines that have ever been queued, whatever became of them."""
    found = write.connection.run(cypher("all_proposals"), space=write.space, operation=Operation.DISCOVER_ONTOLOGY.name)
    return {json.loads(row["arguments"])["turtle"] for row in found}


def queue_discovery(write: Write, turtle: str, why: str, claims: list[str], importance: float | None = None) -> str:
    asked = {"operation": Operation.DISCOVER_ONTOLOGY.name, "arguments": json.dumps({"turtle": turtle})}
    shown = {"summary": turtle, "why": why, "claims": claims, "importance": importance}
    return add_remark(write, Kind.PROPOSAL, asked | shown)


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
