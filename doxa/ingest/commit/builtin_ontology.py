"""The built-in ontology is stored with the data, so a later release's changes to it never alter an old answer."""

import json
from functools import cache

from doxa.core.properties import Ontology
from doxa.core.text import hash_of
from doxa.ingest.cypher_files import cypher
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import builtin_documents
from doxa.ontology.stored_form import encode_ontology
from doxa.queries.snapshot import BUILTIN_PREFIX, read_head, stored_ontology
from doxa.store.database import SHARED, Connection


def builtin_id(behaviours: str, documents: str) -> str:
    return BUILTIN_PREFIX + hash_of(behaviours, documents)


@cache
def builtin_ontology() -> Ontology:
    return compile_ontology([])


@cache
def _builtin() -> dict[str, str]:
    behaviours, documents = encode_ontology(builtin_ontology()), json.dumps(dict(builtin_documents()))
    return {"id": builtin_id(behaviours, documents), "behaviours": behaviours, "documents": documents}


def present_ontology(connection: Connection, space: str) -> Ontology:
    """For a space that does not exist yet, the one that it would get."""
    head = read_head(connection, space)
    return stored_ontology(connection, space, head.ontology if head else store_builtin(connection))


def store_builtin(connection: Connection) -> str:
    """Makes sure that this release's built-in ontology is in the store, and gives its id."""
    connection.run(cypher("store_builtin"), space=SHARED, **_builtin())
    return _builtin()["id"]


def outdated_spaces(connection: Connection, space: str | None = SHARED) -> list[str]:
    """Of one space or of all, those whose last commit has the built-in ontology of another release."""
    rows = connection.stream(cypher("outdated_spaces"), space=space, builtin=_builtin()["id"])
    return [row["name"] for row in rows]
