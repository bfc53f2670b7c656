"""`declarePredicate`: the one ontology edit that an agent needs, without writing Turtle."""

from rdflib import OWL, RDFS, Literal

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.errors import bad_input, shown
from doxa.core.text import turtle_iri
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.screen import check_harmless_name
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.ontology_edit import document_text, put_document
from doxa.ontology.declarations import DOCUMENT, declaration, declared_iri
from doxa.ontology.documents import Document
from doxa.queries.log.commits import Operation
from doxa.queries.views import predicate_key
from doxa.store.codec import OPEN


def declare_predicate(name: str, functional: bool, description: str | None) -> Job:
    """Each declaration is a few lines of one document, which editors can change like any other."""
    name = check_harmless_name("name", name)
    comment = None if description is None else check_harmless_name("description", description)

    def stage(write: Write) -> Outcome:
        ontology, known = write.ontology, write.ontology.predicate(name)
        if known and (known.role in ontology.single_valued) == functional:
            return Outcome()
        if known or ontology.strict or _in_use(write, name):
            write.connection.caller.require(
                Scope.REVIEW, f"Declaring {shown(name)}, here where that changes the rules,"
            )
        iri = ontology.iris[known.name] if known else declared_iri(name)
        limits.at_most("Characters in the predicate's IRI", len(iri), limits.IRI_CHARS, "Give it a shorter name.")
        subject = turtle_iri(iri)
        single = f"{subject} a {OWL.FunctionalProperty.n3()} ."
        lines = document_text(write, DOCUMENT).splitlines()
        if known and not functional and single not in lines:
            raise bad_input(f"An ontology gives {shown(known.name)} one value at a time. Edit that, or use a context.")
        lines = [line for line in lines if line != single]
        if not known:
            lines.append(declaration(name))
        if functional:
            lines.append(single)
        if comment and not known:
            lines.append(f"{subject} {RDFS.comment.n3()} {Literal(comment).n3()} .")
        put_document(write, Document(DOCUMENT, "\n".join(lines) + "\n"), position=OPEN)
        return Outcome()

    return Job(Operation.DECLARE_PREDICATE, stage, (name, functional, comment))


def _in_use(write: Write, name: str) -> bool:
    """By others. A writer may declare what it alone has spoken of."""
    found = write.connection.run(cypher("predicate_authors"), space=write.space, key=predicate_key(name))
    return any(row["author"] != write.request.author for row in found)
