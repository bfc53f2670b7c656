"""Change a space's documents, and derive again the claims that they bear on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, conflict, not_found, shown
from doxa.core.ids import Kind
from doxa.core.planner.status import Status
from doxa.core.planner.workspace import Wants
from doxa.core.properties import Ontology
from doxa.core.text import check_name, check_new_name
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.commit.builtin_ontology import outdated_spaces, store_builtin
from doxa.ingest.commit.flags import warn_of_credentials
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.screen import Screen, check_own_id
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.kept_ends import keep_ends
from doxa.ontology.checks import findings
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.declarations import DOCUMENT, declaration, taken_over
from doxa.ontology.documents import Document, parse, with_document
from doxa.ontology.shapes import shape_flaws
from doxa.ontology.stored_form import encode_ontology
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.log.commits import Operation
from doxa.queries.ontology.documents import StoredDocument, document_versions, ontology_documents, present_documents
from doxa.queries.views import predicate_key
from doxa.store.codec import OPEN


def put_ontology(
    request: Request, name: str, turtle: str, from_folder: bool = False, base_revision: int | None = None
) -> Receipt:
    """A file from the folder gives way to whatever was last done to its document through the API."""
    screen = Screen()
    limits.at_most("Characters in the ontology", len(turtle), limits.TURTLE_CHARS, "Split it into several documents.")
    document = Document(check_own_id("name", check_name("name", name)), screen.text(turtle))
    parse(document)
    with suppress(DoxaError):  # the slow part is then cached before the space is locked
        documents = with_document(present_documents(request.connection, request.space), document)
        compile_ontology(documents)
        shape_flaws(tuple(documents), document)

    def stage(write: Write) -> Outcome:
        _check_unchanged(write, document.name, base_revision)
        last = next(iter(document_versions(write.before, document.name, 1)), None) if from_folder else None
        if last and (last.until_revision or (not last.from_folder and last.document != document)):
            raise conflict(
                f"The ontology {shown(name)} was {'removed' if last.until_revision else 'put'} through the API, so "
                "the file is left out. To use the file, run `doxa ontology apply` on it."
            )
        warn_of_credentials(write, screen)
        if not document_text(write, document.name):
            check_new_name("name", document.name)
        before = write.ontology
        put_document(write, document, from_folder)
        _check_new_terms(before, write.ontology)
        return Outcome()

    given = document if base_revision is None else (document, base_revision)
    return run_write(request, Job(Operation.PUT_ONTOLOGY, stage, given))


def _check_unchanged(write: Write, name: str, base: int | None) -> None:
    if base is None:
        return
    if not 0 <= base < write.revision:
        raise bad_input(
            f"baseRevision is {base}, and the space {shown(write.space)} is at revision {write.revision - 1}. "
            "Give the revision at which you read the document, or 0 for a new one."
        )
    for last in document_versions(write.before, name, 1):
        if (changed := last.until_revision or last.revision) > base:
            raise conflict(
                f"The ontology {shown(name)} was {'removed' if last.until_revision else 'put'} at revision {changed}, "
                f"after your base revision {base}. See `doxa ontology diff --since {base}`, take that change into "
                f"account, and try again with the base revision {changed}."
            )


def _check_new_terms(before: Ontology, after: Ontology) -> None:
    for name in after.properties.keys() - before.properties.keys():
        check_new_name("The property", name)
    for name in after.classes.by_name.keys() - before.classes.by_name.keys():
        check_new_name("The class", name)


def remove_ontology(name: str, base_revision: int | None = None) -> Job:
    name = check_name("name", name)

    def stage(write: Write) -> Outcome:
        _check_unchanged(write, name, base_revision)
        current = ontology_documents(write.before)
        if all(each.document.name != name for each in current):
            raise not_found(f"Space {shown(write.space)} has no ontology {shown(name)}. See `doxa ontology list`.")
        _replace(write, current, name, None)
        return Outcome()

    return Job(Operation.REMOVE_ONTOLOGY, stage, name if base_revision is None else (name, base_revision))


def restore_ontology(name: str, revision: int, base_revision: int | None = None) -> Job:
    """Puts the text that the document had at that revision."""
    name = check_name("name", name)

    def stage(write: Write) -> Outcome:
        _check_unchanged(write, name, base_revision)
        then = ontology_documents(write.snapshot(revision)) if revision < write.revision else []
        if not (earlier := next((each for each in then if each.document.name == name), None)):
            raise not_found(f"There was no ontology {shown(name)} at revision {revision}. See `doxa ontology history`.")
        put_document(write, earlier.document, position=earlier.position)
        return Outcome()

    given = (name, revision) if base_revision is None else (name, revision, base_revision)
    return Job(Operation.PUT_ONTOLOGY, stage, given)


def upgrade_ontology() -> Job:
    """Gives a space this release's built-in ontology, beside its own documents.

    A predicate that the space has used without declaring it is declared as its own, if its meaning would else change.
    """

    def stage(write: Write) -> Outcome:
        if not outdated_spaces(write.connection, write.space):  # another server has just done it
            return Outcome()
        documents = [each.document for each in ontology_documents(write.before)]
        write.loader.read_predicates()
        if kept := taken_over(write.terms.predicates.values(), write.ontology, compile_ontology(documents)):
            lines = [*document_text(write, DOCUMENT).splitlines(), *map(declaration, kept)]
            put_document(write, Document(DOCUMENT, "\n".join(lines) + "\n"), position=OPEN)
        else:
            _compile(write, documents)
        return Outcome()

    return Job(Operation.UPGRADE, stage, None, reviewed=True)


def document_text(write: Write, name: str) -> str:
    """Empty if the space has no document of that name."""
    return next((each.document.turtle for each in ontology_documents(write.before) if each.document.name == name), "")


def put_document(write: Write, document: Document, from_folder: bool = False, position: int | None = None) -> None:
    current = ontology_documents(write.before)
    same_name = next((each for each in current if each.document.name == document.name), None)
    documents = [each.document for each in current]
    if not same_name or same_name.document != document:
        position = same_name.position if same_name else position or write.revision
        new = StoredDocument(document, position, write.revision, None, from_folder)
        documents = _replace(write, current, document.name, new)
    for finding in findings(documents, document):
        write.warn(finding.message)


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


def _replace(write: Write, current: Sequence[StoredDocument], name: str, new: StoredDocument | None) -> list[Document]:
    """Gives the documents afterwards."""
    kept = [each for each in current if each.document.name != name] + ([new] if new else [])
    limits.at_most("Ontology documents", len(kept), limits.ONTOLOGY_DOCUMENTS, "Combine some of them.")
    for row in write.connection.run(cypher("current_document"), space=write.space, name=name):
        write.delta.change_node(write.delta.by_handle(row["handle"]), {"untilRevision": write.revision})
    if new:
        fields = {"space": write.space, "name": name, "turtle": new.document.turtle, "position": new.position}
        write.delta.node(
            None, "OntologyDocument", fields | {"fromFolder": new.from_folder or None} | write.delta.opened
        )
    documents = [each.document for each in sorted(kept, key=lambda each: each.position)]
    _compile(write, documents)
    return documents


def _compile(write: Write, documents: list[Document]) -> None:
    """Makes the ontology of these documents the space's, and reads the claims that must be derived again."""
    old, old_rivalry, ontology = write.ontology, write.workspace.rivalry, compile_ontology(documents)
    write.changes.ontology_id = builtin = store_builtin(write.connection)
    if documents:
        write.changes.ontology_id = write.ids.new(Kind.ONTOLOGY)
        stored = {"id": write.changes.ontology_id, "behaviours": encode_ontology(ontology), "builtin": builtin}
        write.delta.node(None, "Ontology", stored | {"space": write.space})
    write.workspace.rivalry = Rivalry(ontology, old_rivalry.denials)
    write.workspace.rederive = True

    write.loader.read_predicates()
    for spelling, name in _renamed(old, ontology, write.terms.predicates.values()):
        write.warn(
            f"{shown(spelling)} no longer names {shown(name)}, so what was written with it does not follow. "
            "Keep the old name as a second rdfs:label."
        )
    affected = _affected(old, ontology, write.terms.predicates.values(), _reclassed(write, old))
    keys = set(map(predicate_key, affected))
    most = limits.COMMIT_STATEMENTS
    found = write.connection.run(cypher("claims_of_predicates"), space=write.space, keys=list(keys), most=most + 1)
    advice = "Put the ontology in a new space, then import."
    limits.at_most("Claims that this edit bears on", len(found), most, advice)
    live, retracted = {row["id"] for row in found if row["live"]}, [row["id"] for row in found if not row["live"]]
    write.loader.read(Wants(claims={*live, *retracted}, statements_of=live))
    _reword(write, retracted)
    if outdated_spaces(write.connection, write.space):
        keep_ends(write, old_rivalry)


def _reword(write: Write, retracted: Sequence[str]) -> None:
    """A retracted claim keeps its period, but must be found under the names that now apply."""
    for stored in write.loader.find_statements("retracted", retracted):
        with suppress(DoxaError):  # a value that the property can no longer have
            write.changes.reworded[stored.claim] = write.loader.entry(stored.statement)


def _renamed(old: Ontology, new: Ontology, spellings: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The names that an edit takes from terms that it keeps, each with the term's new name."""
    for spelling in spellings:
        was = None if new.predicate(spelling) else old.predicate(spelling)
        if was and (now := new.predicate(old.iris.get(was.name, ""))):
            yield spelling, now.name
    lost = {name for name in old.classes.by_name if not new.classes.named(name)}
    kept = ((name, new.classes.spellings.get(spelling)) for spelling, name in old.classes.spellings.items())
    yield from {name: now for name, now in kept if name in lost and now}.items()


def _reclassed(write: Write, old: Ontology) -> Iterator[str]:
    """The properties with a claim of a class whose spellings the edit joins or parts. Most edits have none."""
    was, now, most = old.classes, write.ontology.classes, limits.VISITED_CLAIMS
    spellings = {each.strip('"') for each in (*was.spellings, *now.spellings)}  # exact ones are in quotes
    keys = {was.key(each) for each in spellings if was.key(each) != now.key(each)}
    before, live = replace(write.before, ontology=old), frozenset(Status) - {Status.DEPRECATED}
    for name, negated in product(old.class_valued if keys else (), (False, True)):
        values = Search(before, ClaimFilter(predicate=name, statuses=live, negated=negated), ANYTIME).values(most)
        if len(values) == most or not keys.isdisjoint(was.key(str(each)) for each in values):
            yield name


def _affected(old: Ontology, new: Ontology, spellings: Iterable[str], reclassed: Iterable[str]) -> set[str]:
    """The properties whose meaning changes, and all that are related to them before or after."""
    related: dict[str, set[str]] = defaultdict(set)
    changed = {name for name in old.properties.keys() | new.properties.keys() if old[name] != new[name]}
    changed.update(reclassed, old.class_valued ^ new.class_valued)
    pairs = [
        (property.name, role.property)
        for ontology in (old, new)
        for property in ontology.properties.values()
        for role in (*property.supers, *property.disjoint, *(role for _, role in property.depends_on))
    ]
    for spelling in spellings:
        was, now = old.predicate(spelling), new.predicate(spelling)
        pairs.append((was.role.property if was else spelling, now.role.property if now else spelling))
        if was != now:
            changed.update(pairs[-1])
    for one, other in pairs:
        related[one].add(other)
        related[other].add(one)
    frontier = changed
    while frontier := {other for name in frontier for other in related[name]} - changed:
        changed = changed | frontier
    return changed
