"""`putOntology`: change a space's documents, and derive again the claims that they bear on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from doxa.core import limits
from doxa.core.errors import DoxaError, conflict, shown
from doxa.core.ids import Kind
from doxa.core.properties import Ontology
from doxa.core.rivalry import Rivalry
from doxa.core.text import check_name
from doxa.core.workspace import Wants
from doxa.ingest.builtin import store_builtin
from doxa.ingest.files import cypher
from doxa.ingest.request import Outcome, Request
from doxa.ingest.transaction import Job, Receipt, run_write
from doxa.ingest.write import Write
from doxa.ontology.compiler import compile_ontology, document_warnings
from doxa.ontology.documents import Document
from doxa.ontology.encoding import encode_ontology
from doxa.queries.commits import Operation
from doxa.queries.snapshot import StoredDocument, ontology_documents
from doxa.queries.views import predicate_key


def put_ontology(request: Request, name: str, turtle: str) -> Receipt:
    document = Document(check_name("name", name), turtle)
    warnings = document_warnings(document)  # parses it before the space is locked

    def act(write: Write) -> Outcome:
        current = ontology_documents(write.before)
        same_name = [each for each in current if each.document.name == document.name]
        for warning in warnings:
            write.warn(warning)
        if not same_name or same_name[0].document != document:
            position = same_name[0].position if same_name else write.revision
            _replace(write, current, document.name, StoredDocument(document, position, write.revision))
        return Outcome()

    return run_write(request, Job(Operation.PUT_ONTOLOGY, act, document))


def revert_documents(write: Write, revision: int) -> None:
    """Puts back the document that this commit replaced, or removes the one that it added."""
    current, before, after = (
        {each.document.name: each for each in ontology_documents(write.snapshot(at))}
        for at in (write.revision - 1, revision - 1, revision)
    )
    for name in before.keys() | after.keys():
        was, became, now = (each[name].document if name in each else None for each in (before, after, current))
        if was != became and now != was:
            if now != became:
                raise conflict(f"The ontology {shown(name)} has changed since commit {revision}. Revert that first.")
            _replace(write, list(current.values()), name, before.get(name))


def _replace(write: Write, current: Sequence[StoredDocument], name: str, new: StoredDocument | None) -> None:
    kept = [each for each in current if each.document.name != name] + ([new] if new else [])
    limits.at_most("Ontology documents", len(kept), limits.ONTOLOGY_DOCUMENTS, "Combine some of them.")
    old = write.ontology
    ontology = compile_ontology([each.document for each in sorted(kept, key=lambda each: each.position)])
    write.link.run(cypher("close_document"), space=write.space, name=name, revision=write.revision)
    if new:
        fields = {"space": write.space, "name": name, "turtle": new.document.turtle, "position": new.position}
        write.delta.node(None, "OntologyDocument", fields | write.opened)
    write.ontology_id = write.ids.new(Kind.ONTOLOGY)
    write.delta.node(None, "Ontology", {
        "space": write.space,
        "id": write.ontology_id,
        "behaviours": encode_ontology(ontology),
        "builtin": store_builtin(write.link),
    })  # fmt: skip
    write.workspace.rivalry = Rivalry(ontology, write.workspace.rivalry.denials)
    write.workspace.rederive = write.altered = True

    write.loader.read_predicates()
    keys = {predicate_key(each) for each in _affected(old, ontology, write.terms.predicates.values())}
    most = limits.COMMIT_STATEMENTS
    found = write.link.run(cypher("claims_of_predicates"), space=write.space, keys=list(keys), most=most + 1)
    advice = "Put the ontology in a new space, then import."
    limits.at_most("Claims that this edit bears on", len(found), most, advice)
    write.loader.read(Wants(claims={id for id, _ in found}, statements_of={id for id, live in found if live}))
    _reword(write, [id for id, live in found if not live])


def _reword(write: Write, retracted: Sequence[str]) -> None:
    """A retracted claim keeps its period, but must be found under the names that now apply."""
    for stored in write.loader.find_statements("retracted", retracted):
        with suppress(DoxaError):  # a value that the property can no longer have
            write.reworded[stored.claim] = write.entry(stored.statement)


def _affected(old: Ontology, new: Ontology, spellings: Iterable[str]) -> set[str]:
    """The properties whose meaning changes, and all that are related to them before or after."""
    related: dict[str, set[str]] = defaultdict(set)
    changed = {name for name in old.properties.keys() | new.properties.keys() if old[name] != new[name]}
    links = [
        (property.name, role.property)
        for ontology in (old, new)
        for property in ontology.properties.values()
        for role in (*property.supers, *property.disjoint, *(role for _, role in property.depends_on))
    ]
    for spelling in spellings:
        was, now = old.predicate(spelling), new.predicate(spelling)
        links.append((was.role.property if was else spelling, now.role.property if now else spelling))
        if was != now:
            changed.update(links[-1])
    for one, other in links:
        related[one].add(other)
        related[other].add(one)
    frontier = changed
    while frontier := {other for name in frontier for other in related[name]} - changed:
        changed = changed | frontier
    return changed
