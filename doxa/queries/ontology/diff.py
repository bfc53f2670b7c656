"""How a space's ontology differs from an earlier one, or from what a draft would make of it."""

from doxa.core.errors import bad_input
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.descriptions import Difference, axiom_difference, behaviour_difference
from doxa.ontology.documents import Document, with_document
from doxa.queries.ontology.documents import ontology_documents
from doxa.queries.snapshot import Snapshot, open_snapshot


def ontology_diff(snapshot: Snapshot, since: int | None, draft: Document | None) -> tuple[Difference, Difference]:
    """In axioms, and in behaviours."""
    if (since is None) == (draft is None):
        raise bad_input("ontologyDiff needs `since` or `draft`. Give exactly one of them.")
    earlier = snapshot if draft else open_snapshot(snapshot.connection, snapshot.space, revision=since)
    old = _documents(earlier)
    new = with_document(old, draft) if draft else _documents(snapshot)
    return axiom_difference(old, new), behaviour_difference(
        earlier.ontology if earlier.revision else compile_ontology([]),
        compile_ontology(new) if draft else snapshot.ontology,
    )


def _documents(snapshot: Snapshot) -> list[Document]:
    return [each.document for each in ontology_documents(snapshot)]
