"""Reads claims from RDF instance data."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar

from rdflib import OWL, RDFS, BNode, Literal, Node, URIRef

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.rdf_form import RdfForm
from doxa.core.text import fold_predicate
from doxa.core.values import short_datatype
from doxa.importer.readers.exports.triples import ExportedTriples, holds_export
from doxa.importer.readers.input_file import Place, ReadOptions, Row, Rows
from doxa.importer.readers.rdf_graph import EMPTY_TYPES, TYPE, Triples, holds_member, ontology_part
from doxa.importer.readers.rdf_literals import read_rdf_literal
from doxa.importer.readers.rdf_names import Entities, gives_name, local_name, spell_terms
from doxa.importer.readers.rdf_statements import Statements
from doxa.importer.readers.text_file import TextFile
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.parsers import BASE
from doxa.ontology.space_terms import EXPORTED
from doxa.ontology.syntax import Axiom, Parsed, read_rdf

_SAME_AS, _LABEL = OWL.sameAs, RDFS.label
_BUILT_IN = "urn:doxa:"

_last: ContextVar[dict[object, Parsed]] = ContextVar("last")
"""In a server each import has a context of its own, which ends with it."""


def read_triples(file: TextFile, options: ReadOptions) -> Rows:
    """In the order of the file, but for the rows that give further names, which come last."""
    limits.at_most("Bytes of RDF", file.size, limits.IMPORT_RDF_BYTES, "Split it into several files.")
    if options.columns:
        raise bad_input("It is RDF, which has no columns. Leave out --column.")
    if not holds_export(parsed := _parse(file)):
        yield from _Reader(file, options, parsed).rows()
        return
    exported = ExportedTriples(file, options, parsed)
    yield from exported.export.rows()
    for place, row in _Reader(file, options, exported.rest()).rows():
        yield place, row if isinstance(row, DoxaError) else exported.with_exported_entities(row)


def _parse(file: TextFile) -> Parsed:
    """A file is read once to check it and once to import it. Only one is kept, as two could fill the memory."""
    if (key := (file.path, file.fingerprint, file.encoding)) not in _last.get({}):
        _last.set({})
        _last.set({key: read_rdf("It", "".join(file.chunks()), is_data=True)})
    return _last.get()[key]


class _Reader:
    def __init__(self, file: TextFile, options: ReadOptions, parsed: Parsed) -> None:
        self._file, self._options, self._triples = file, options, Triples(parsed)
        self._entities = Entities(self._triples, options.defaults.get("source", file.name), options.has_key_prefix)
        self._statements = Statements(self._triples, self._entities)
        axioms, described = ontology_part(self._triples), self._statements.parts | self._statements.nodes.keys()
        self._data = [each for each in self._triples if self._is_data(each, axioms, described)]
        self._named: set[Node] = set()
        """The entities that have been in a row."""
        self._spell(parsed)
        if axioms:
            file.notices["axioms"] = (
                f"It skipped what describes classes, properties or an ontology: {len(axioms):,} of the triples. "
                "`doxa ontology apply` loads those, and is best run before the import."
            )
        if parsed.unread:
            file.notices["keys"] = (
                f"It skipped {_some(parsed.unread)}, for which the @context gives no IRI. Add them, or an @vocab."
            )
        if unread := self._statements.unread:
            file.notices["reified"] = f"Of reified statements, it skipped {_some(map(str, unread))}."

    def rows(self) -> Rows:
        names = []
        for done, triple in enumerate(self._data, 1):
            self._file.position = self._file.size * done // len(self._data)
            if triple[0] in self._statements.nodes:
                yield from self._reified(triple)
            elif gives_name(triple):
                names.append(triple)
            else:
                place = self._triples.place(triple)
                yield from ((place, row) for row in self._plain(place, triple))
        yield from self._naming(names)

    def _is_data(self, triple: Axiom, axioms: set[Axiom], described: set[Node]) -> bool:
        """A reified statement goes by its first triple."""
        subject, predicate, object = triple
        if subject in described:
            return subject in self._statements.nodes and triple is self._triples.about(subject)[0]
        if triple in axioms or triple in self._statements.stated or (predicate == TYPE and object in EMPTY_TYPES):
            return False
        return not (isinstance(subject, BNode) and self._triples.is_collection(subject)) or not (
            predicate == TYPE or holds_member(predicate)
        )

    def _spell(self, parsed: Parsed) -> None:
        vocabulary, nodes = self._options.vocabulary, self._statements.nodes
        triples = [
            *(each for each in self._data if each[0] not in nodes),
            *filter(None, map(self._statements.triple, nodes)),
        ]

        def is_taken(name: str) -> bool:
            """By the space's own ontology."""
            known = vocabulary.predicates.get(fold_predicate(name))
            return fold_predicate(name) == "type" or bool(known and not vocabulary.iris[known].startswith(_BUILT_IN))

        used = dict.fromkeys(predicate for _, predicate, _ in triples if predicate != TYPE)
        names = spell_terms(used, vocabulary.predicates, parsed.prefixes, is_taken)
        self._predicates = {term: self._unlike_built_in(str(term), name) for term, name in names.items()}
        self._predicates[TYPE] = vocabulary.predicates.get(fold_predicate(str(TYPE)), "type")
        kinds = (
            each for _, verb, object in triples if verb == TYPE for each in (object, *self._triples.members(object))
        )
        used = dict.fromkeys(each for each in kinds if _names_class(TYPE, each))
        self._classes = spell_terms(
            used, vocabulary.classes, parsed.prefixes, lambda name: fold_predicate(name) in vocabulary.classes
        )

    def _unlike_built_in(self, iri: str, name: str) -> str:
        """Another namespace's property goes by its IRI where its name could ever mean a built-in one."""
        builtin, vocabulary = compile_ontology([]), self._options.vocabulary
        if iri.startswith((_BUILT_IN, BASE)) or not (known := builtin.predicate(name)):
            return name
        if not (declared := vocabulary.iris.get(name, _BUILT_IN)).startswith(_BUILT_IN):
            return declared
        self._file.notices.setdefault(
            "foreign",
            f"<{iri}> is not taken for the built-in {known.name}, and so goes by its IRI. To make them one, declare "
            f"it an owl:equivalentProperty of <{builtin.iris[known.name]}>.",
        )
        return iri

    def _plain(self, place: Place, triple: Axiom) -> Iterator[Row]:
        subject, predicate, object = triple
        if predicate == _SAME_AS:
            self._file.notices["sameAs"] = "owl:sameAs merges no entities by itself. Each merge is proposed for review."
        if self._triples.is_collection(object):
            self._file.notices.setdefault(
                "list", f"On {place}, a list gave a claim for each member, without its order."
            )
        for member in self._triples.members(object):
            yield self._row(place, (subject, predicate, member), triple)

    def _reified(self, first: Axiom) -> Rows:
        place = self._triples.place(first)
        try:
            triple, rows = self._statements.read(first[0])
        except DoxaError as error:
            yield place, error
            return
        for row in rows:
            kept = {name: cell for name, cell in row.items() if self._options.field_of(name)}
            own = self._row(place, triple, triple if triple in self._triples else first)
            if str(first[0]).startswith(EXPORTED):  # its terms are only those that release 0.1.0 made up
                own = {name: cell for name, cell in own.items() if name not in ("rdf", "datatype")}
            yield place, own | kept

    def _naming(self, names: list[Axiom]) -> Rows:
        """A further name is a claim whose subject goes by it, which makes it an alias."""
        shown_first = sorted(names, key=lambda each: self._entities.label(each[0]) is not each)
        for triple in shown_first:
            subject, predicate, name = triple
            if self._entities.label(subject) is not triple or subject not in self._named or self._declares(predicate):
                self._named.add(subject)
                place = self._triples.place(triple)
                yield place, self._row(place, triple, triple) | {"subject": str(name)}

    def _declares(self, naming: Node) -> bool:
        return naming != _LABEL and fold_predicate(str(naming)) in self._options.vocabulary.predicates

    def _row(self, place: Place, triple: Axiom, written: Axiom) -> Row:
        """It is in the graphs that hold the triple `written`."""
        subject, predicate, object = triple
        form = self._form(predicate, written)._replace(subject_name=self._name_form(subject))
        row: Row = {**self._end("subject", subject), "predicate": self._predicates[predicate]}
        if _names_class(predicate, object):
            row["value"], form = self._classes[object], form._replace(iri=str(object))
        elif isinstance(object, Literal):
            fields, form, fits = read_rdf_literal(object, form)
            row |= fields
            if not fits:
                self._file.notices.setdefault(
                    "literal",
                    f"On {place}, {shown(str(object))} was kept as text: it is no {local_name(str(object.datatype))} "
                    "that Doxa can hold exactly.",
                )
        else:
            form = form._replace(object_name=self._name_form(object))
            row |= self._end("object", object)
        return row | {"rdf": form.as_json()}

    def _form(self, predicate: Node, written: Axiom) -> RdfForm:
        return RdfForm(str(predicate), graphs=tuple(map(self._entities.graph, self._triples.graphs(written))))

    def _name_form(self, node: Node) -> RdfForm | None:
        """A triple that only gives a name goes along with the first row about its entity."""
        if node in self._named or not (label := self._entities.label(node)) or self._declares(label[1]):
            return None
        _, predicate, name = label
        assert isinstance(name, Literal)
        datatype = name.datatype and short_datatype(str(name.datatype))
        return self._form(predicate, label)._replace(text=str(name), datatype=datatype, language=name.language)

    def _end(self, end: str, node: Node) -> Row:
        self._named.add(node)
        return {end: self._entities.name(node), f"{end}_key": self._entities.key(node)}


def _names_class(predicate: Node, object: Node) -> bool:
    return predicate == TYPE and isinstance(object, URIRef) and not str(object).startswith(EXPORTED)


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(map(shown, listed[:3])) + (f" and {len(listed) - 3:,} more" if len(listed) > 3 else "")
