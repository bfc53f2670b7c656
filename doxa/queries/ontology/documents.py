"""A space's own ontology documents, and their earlier versions."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.text import check_name, check_space
from doxa.ontology.documents import Document
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot, open_snapshot, read_head
from doxa.store.database import Connection


class StoredDocument(NamedTuple):
    document: Document
    position: int
    revision: int
    until_revision: int | None = None
    from_folder: bool = False


def ontology_documents(snapshot: Snapshot) -> list[StoredDocument]:
    """The space's own documents, in order of precedence."""
    rows = snapshot.run(cypher("documents"))
    return [StoredDocument(Document(row["name"], row["turtle"]), row["position"], row["revision"]) for row in rows]


def document_versions(snapshot: Snapshot, name: str, first: int, skip: int = 0) -> list[StoredDocument]:
    """Newest first."""
    limits.check_page(first, skip)
    rows = snapshot.run(cypher("document_versions"), name=check_name("name", name), first=first, skip=skip)
    return [
        StoredDocument(
            Document(row["name"], row["turtle"]),
            row["position"],
            row["revision"],
            row["untilRevision"],
            row["fromFolder"],
        )
        for row in rows
    ]


def present_documents(connection: Connection, space: str) -> list[Document]:
    """Empty for a space that does not exist yet."""
    if not read_head(connection, check_space(space)):
        return []
    return [each.document for each in ontology_documents(open_snapshot(connection, space))]
