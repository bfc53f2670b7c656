"""Holds new claims to the ontology. A strict space refuses what another only warns of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from doxa.core.classes import disjoint_in_words
from doxa.core.conformance import constrained, faults
from doxa.core.errors import DECLARE_PREDICATE, bad_input, shown
from doxa.core.properties import Ontology, Role
from doxa.core.text import fold, nearest
from doxa.core.time import ALWAYS, FOREVER, Period
from doxa.core.timeline.time_filters import during
from doxa.ingest.commit.entities import Reference
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.filters import hop, predicate_named, visibility
from doxa.queries.inference.classes import type_role
from doxa.queries.views import view_of

_Held = tuple[tuple[str, ...], Period, str | None]
"""Classes, with when and in which context an entity has them."""


@lru_cache(maxsize=256)
def _hint(ontology: Ontology, spelling: str, of_class: bool) -> str:
    names = ontology.classes.by_name if of_class else {each.name for each in ontology.spellings.values()}
    return f" Did you mean {meant}?" if (meant := nearest(spelling, sorted(names))) else ""


@lru_cache(maxsize=256)
def _exclusive(ontology: Ontology) -> dict[Role, tuple[str, ...]]:
    """The classes that each role gives its subject. Empty unless the space refuses disjoint classes, and has some."""
    if not ontology.strict or not any(each.disjoint for each in ontology.classes.by_name.values()):
        return {}
    roles = (Role(name, backwards) for name in ontology.properties for backwards in (False, True))
    return {
        role: tuple(sorted({name for each in ontology.implied_by(role) for name in ontology.classes_of(each)}))
        for role in roles
    }


class OntologyChecks:
    def __init__(self, write: Write) -> None:
        self._write, self._ontology = write, write.ontology
        self._entity = write.entities.identify
        self._typed = type_role(write.ontology)
        self._constrained, self._exclusive = constrained(write.ontology), _exclusive(write.ontology)
        self._batch: dict[str, set[_Held]] = defaultdict(set)

    def check(self, claims: Sequence[ClaimInput]) -> None:
        """Of claims that go in together or not at all."""
        ontology, given = self._ontology, list[tuple[str, _Held]]()
        for claim in claims:
            role = self._role(claim)
            if not role or claim.negated:
                continue
            if role.property in self._constrained:
                to_itself = bool(claim.object) and len({self._entity(*each) for each in claim.ends()}) == 1
                for fault in faults(ontology, role, claim.subject, to_itself, claim.value):
                    self._object(fault, "Correct the claim, or the ontology.")
            if self._exclusive:
                for end, reading, held in self._classes_given(claim, role):
                    entity = self._entity(*end)
                    self._check_disjoint(end, reading, held, [own for other, own in given if other == entity])
                    given.append((entity, held))
        for entity, held in given:
            self._batch[entity].add(held)

    def _role(self, claim: ClaimInput) -> Role | None:
        ontology = self._ontology
        if not (known := ontology.predicate(claim.predicate)):
            if ontology.strict:
                unknown = f"The ontology does not know the predicate {shown(claim.predicate)}."
                self._object(unknown + _hint(ontology, claim.predicate, False), "Use one that it knows, or declare it.")
            return None
        if known.role == self._typed and not ontology.classes.named(name := claim.object or str(claim.value)):
            hint = _hint(ontology, name, True)
            if ontology.strict or hint:
                self._object(
                    f"The ontology does not know the class {shown(name)}.{hint}",
                    "Use one that it knows, or declare it.",
                )
        return known.role

    def warn_if_unknown(self, spelling: str) -> None:
        if not self._ontology.predicate(spelling):
            self._write.warn(
                f"The ontology does not know the predicate {shown(spelling)}, so it can have many values "
                f"at once. {DECLARE_PREDICATE}{_hint(self._ontology, spelling, False)}"
            )

    def _object(self, fault: str, advice: str) -> None:
        if self._ontology.strict:
            raise bad_input(f"{fault} This space is strict. {advice}")
        self._write.warn(fault)

    def _classes(self, role: Role, target: object) -> tuple[str, ...]:
        typing = self._typed in self._ontology.implied_by(role)
        return self._ontology.classes.implied(str(target)) if typing else self._exclusive.get(role, ())

    def _classes_given(self, claim: ClaimInput, role: Role) -> Iterator[tuple[Reference, Role, _Held]]:
        start = self._write.time if claim.start is None else claim.start
        end = FOREVER if claim.end is None else claim.end
        period = ALWAYS if self._ontology[role.property].timeless else Period(start, end)
        for named, reading in zip(claim.ends(), (role, role.turned()), strict=False):
            if period.start < period.end and (classes := self._classes(reading, claim.object or claim.value)):
                yield named, reading, (classes, period, claim.context and fold(claim.context))

    def _check_disjoint(self, end: Reference, role: Role, held: _Held, beside: list[_Held]) -> None:
        (classes, period, context), clash = held, self._ontology.classes.clash
        if held in (batch := self._batch[self._entity(*end)]):
            return
        for others, then, within in (held, *beside, *batch, *self._stored(end, role, held)):
            if len({context, within} - {None}) < 2 and period.shared(then) and (pair := clash(classes, others)):
                self._object(disjoint_in_words(end[0], *sorted(pair)), "Correct the claim, or retract the other.")

    def _stored(self, end: Reference, role: Role, held: _Held) -> Iterator[_Held]:
        """Its stated types, and those of its claims that could clash and that this write will leave as they are."""
        write, ontology = self._write, self._ontology
        if not (bearer := write.entities.stored(*end)):
            return
        clashing = [each for each, own in self._exclusive.items() if ontology.classes.clash(held[0], own)]
        hops = [
            hop(ontology, roles, visibility(during(held[1]))) for roles in (clashing, ontology.implying(self._typed))
        ]
        for row in write.before.run(cypher("claims_at"), entity=bearer.entity, hops=hops):
            claim = view_of(row["version"], write.revision - 1)
            own = Role(claim.property, not row["along"])
            rivals = ontology.implied_by(own) & ontology.implied_by(role)
            superseded = (
                claim.period.start < held[1].start
                and claim.period.end == FOREVER
                and any(
                    ontology[each.property].inverse_functional if each.backwards else ontology[each.property].functional
                    for each in rivals
                )
            )
            ended = (end[1] or fold(end[0]), claim.property) in self._endings
            if not (superseded or ended or claim.id in write.workspace.withdrawn.values()):
                classes = self._classes(own, claim.tail.name if claim.tail else claim.value)
                yield classes, claim.period, claim.context and fold(claim.context)

    @cached_property
    def _endings(self) -> set[tuple[str, str]]:
        """The entities and properties for which this write states an end."""
        ends = (claim for claim in self._write.lookup.claims if claim.end is not None or claim.negated)
        return {
            (key or fold(name), predicate_named(self._ontology, claim.predicate).role.property)
            for claim in ends
            for name, key in claim.ends()
        }
