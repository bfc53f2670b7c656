"""Reads what an ontology's properties mean in words, for the models that extract claims."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from rdflib import OWL, RDF, RDFS, Literal, Node

from doxa.core import limits
from doxa.core.errors import bad_input, shown
from doxa.core.properties import Ontology
from doxa.language.entailment.glosses import SLOT, Gloss, from_label, kinds_in
from doxa.language.extraction.lexicon import Lexicon
from doxa.language.extraction.templates import KINDS, TEMPLATE_CHARS
from doxa.language.words import spoken
from doxa.ontology.documents import Document, builtin_documents, parse
from doxa.ontology.vocabulary import DOXA, short

EXAMPLES = 2_000
_COMMENT_CHARS = 150


def check_gloss(term: Node, value: Node, lists: Collection[str]) -> None:
    text, said = str(value), f"{short(term)} {shown(str(value))}"
    limits.at_most(f"Characters in {short(term)}", len(text), TEMPLATE_CHARS, "Shorten it.")
    if not isinstance(value, Literal) or len(SLOT.findall(text)) != 1:
        raise bad_input(f'{said} needs exactly one slot. Write it like "I drive a {{name|thing}}".')
    if unknown := [each for each in kinds_in(text) if each not in KINDS and each not in lists]:
        raise bad_input(f"{said}: {shown(unknown[0])} is no kind of slot. Use one of {', '.join(KINDS)}, or a list.")


def glosses_of(ontology: Ontology, documents: Sequence[Document], lexicon: Lexicon) -> list[Gloss]:
    """The space's own come first. A built-in property takes part only if it says what it means."""
    said, built_in = _said_in([*documents, *builtin_documents()]), _said_in(builtin_documents())
    names = {iri: name for name, iri in ontology.iris.items()}
    found = list[Gloss]()
    for iri, own in said.items():
        if (
            (name := names.get(iri))
            and (known := ontology.predicate(name))
            and (own[DOXA.means] or iri not in built_in)
        ):
            takes_value = OWL.DatatypeProperty in own[RDF.type] or bool(ontology[known.role.property].datatypes)
            given = built_in.get(iri, {})
            tagged = _english([*given.get(DOXA.means, ()), *given.get(DOXA.soundsLike, ())])
            found += (
                each._replace(label=iri.rpartition(":")[2]) if each.example in tagged else each
                for each in _glosses(name, takes_value, own, lexicon)
            )
    return found[:EXAMPLES]


def _said_in(documents: Sequence[Document]) -> dict[str, dict[Node, list[Node]]]:
    """By subject and predicate, the objects."""
    said: dict[str, dict[Node, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for document in documents:
        for subject, predicate, object in parse(document).axioms:
            said[str(subject)][predicate].append(object)
    return said


def _glosses(name: str, takes_value: bool, said: dict[Node, list[Node]], lexicon: Lexicon) -> Iterator[Gloss]:
    examples = _english(said[DOXA.soundsLike])
    if meant := _english(said[DOXA.means]):
        hypothesis = meant[0]
    else:
        hypothesis = from_label(next(iter(_english(said[RDFS.label])), spoken(name)), takes_value, lexicon)
        slot = hypothesis[hypothesis.rindex("{") :]
        examples += (f"{SLOT.sub('', each)[:_COMMENT_CHARS]} {slot}" for each in _english(said[RDFS.comment])[:1])
    yield from (Gloss(name, takes_value, hypothesis, each) for each in (hypothesis, *examples))


def _english(values: list[Node]) -> list[str]:
    texts = (each for each in values if isinstance(each, Literal) and (each.language or "en").startswith("en"))
    return [" ".join(str(each).split()) for each in texts]
