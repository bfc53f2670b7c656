"""What the API says of ontologies."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from typing import Self

import strawberry

from doxa.core.conformance import takes_date, takes_text
from doxa.core.properties import Ontology
from doxa.core.time import iso_duration
from doxa.ontology import checks
from doxa.queries.ontology.documents import StoredDocument
from doxa.schema.enums import Severity

_SPELLINGS = "Every way to write it, its IRI too, in lower case and without spaces, hyphens or underscores."


def _by_name(spellings: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for spelling, name in sorted(spellings):
        found[name].append(spelling)
    return found


@strawberry.type
class OntologyDocument:
    name: str
    turtle: str = strawberry.field(description="As it was put, which may be RDF/XML or JSON-LD.")
    revision: int = strawberry.field(description="The commit that put this text.")
    until_revision: int | None = strawberry.field(description="The commit that replaced or removed it.")

    @classmethod
    def of(cls, stored: StoredDocument) -> Self:
        name, turtle = stored.document
        return cls(name=name, turtle=turtle, revision=stored.revision, until_revision=stored.until_revision)


@strawberry.type(description="A property together with its inverses and equivalents.")
class OntologyProperty:
    name: str
    behaviours: list[str] = strawberry.field(description='In words, such as "functional" and "depends on livesIn".')


@strawberry.enum(description="What a phrasing says of its predicate. NOTHING is an exception to the others.")
class PhrasingSense(Enum):
    HOLDS = "holds"
    BEGAN = "began"
    ENDED = "ended"
    NOTHING = "nothing"


@strawberry.type(description="A way to say a predicate in English, which extraction looks for.")
class OntologyPhrasing:
    says: PhrasingSense
    template: str

    @classmethod
    def all_of(cls, ontology: Ontology, name: str) -> list[Self]:
        if not (known := ontology.predicate(name)):
            return []
        own = (each for each in ontology[known.role.property].phrasings if each.backwards == known.role.backwards)
        return [cls(says=PhrasingSense(each.says), template=each.template) for each in own]


@strawberry.type(description="A name that the ontology knows. Inverses and equivalents each have their own.")
class OntologyPredicate:
    name: str
    iri: str
    spellings: list[str] = strawberry.field(description=_SPELLINGS)
    takes_text: bool = strawberry.field(description="Its range, or that of a super-property, is string or anyURI.")
    takes_date: bool = strawberry.field(description="Its range, or that of a super-property, is date or dateTime.")
    expires_after: str | None = strawberry.field(description="How long an open statement lasts, in ISO 8601.")
    phrasings: list[OntologyPhrasing]

    @classmethod
    def all_of(cls, ontology: Ontology) -> list[Self]:
        spellings = _by_name((spelling, each.name) for spelling, each in ontology.spellings.items())
        return [
            cls(
                name=name,
                iri=iri,
                spellings=spellings[name],
                takes_text=takes_text(ontology, name),
                takes_date=takes_date(ontology, name),
                expires_after=_lifetime(ontology, name),
                phrasings=OntologyPhrasing.all_of(ontology, name),
            )
            for name, iri in sorted(ontology.iris.items())
        ]


def _lifetime(ontology: Ontology, name: str) -> str | None:
    known = ontology.predicate(name)
    return iso_duration(lifetime) if known and (lifetime := ontology[known.role.property].expires_after) else None


@strawberry.type
class OntologyClass:
    name: str
    super_classes: list[str]
    disjoint_with: list[str]
    spellings: list[str] = strawberry.field(description=f"{_SPELLINGS} One in quotes must match letter for letter.")

    @classmethod
    def all_of(cls, ontology: Ontology) -> list[Self]:
        spellings = _by_name(ontology.classes.spellings.items())
        return [
            cls(name=name, super_classes=list(supers), disjoint_with=list(disjoint), spellings=spellings[name])
            for name, supers, disjoint in sorted(ontology.classes.by_name.values())
        ]


@strawberry.type
class OntologyFinding:
    severity: Severity
    message: str
    line: int | None


@strawberry.type(description="Axioms of one kind that are stored and have no effect.")
class UnusedAxioms:
    construct: str
    count: int
    examples: list[str]


@strawberry.type
class OntologyCheck:
    usable: bool = strawberry.field(description="There is no ERROR.")
    findings: list[OntologyFinding]
    unused: list[UnusedAxioms]

    @classmethod
    def of(cls, findings: list[checks.Finding], unused: list[checks.Unused]) -> Self:
        return cls(
            usable=all(each.severity is not Severity.ERROR for each in findings),
            findings=[OntologyFinding(**each._asdict()) for each in findings],
            unused=[UnusedAxioms(construct=name, count=count, examples=examples) for name, count, examples in unused],
        )


@strawberry.type
class Difference:
    added: list[str]
    removed: list[str]


@strawberry.type
class OntologyDiff:
    axioms: Difference = strawberry.field(description="As Turtle, whatever the syntax and order they were written in.")
    behaviours: Difference = strawberry.field(description="What Doxa makes of them.")


@strawberry.input(description="A document that has not been put.")
class OntologyDraft:
    name: str
    turtle: str
