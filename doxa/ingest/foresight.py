"""Guesses which claims a write will need, so that they are read with its lock instead of in a trip of their own.

A wrong guess costs that trip and nothing else: what is read under the lock is true whether or not it is wanted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from doxa.core.naming import key_entry
from doxa.core.rivalry import Line, Rivalry, triple_of
from doxa.core.text import fold
from doxa.core.time import BEGINNING, Instant
from doxa.ingest.inputs import ClaimInput
from doxa.queries.filters import predicate_named
from doxa.queries.snapshot import clock, stored_ontology
from doxa.store.database import Database, Link

_CLAIMS = 20
"""For a larger write, one more trip does not matter."""
_NAMES = 200_000
_SPACES = 10_000


@dataclass(slots=True)
class _Seen:
    ontology: str = ""
    denials: bool = False
    entities: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Guess:
    ontology: str | None = None
    rivalry: Rivalry | None = None
    lines: list[tuple[Line, Instant]] = field(default_factory=list)


class Foresight:
    """What this process's earlier writes have seen of each space."""

    def __init__(self) -> None:
        self._spaces: dict[tuple[Database, str], _Seen] = {}
        self._names = 0

    def note(self, link: Link, space: str, ontology: str, denials: bool, entities: Mapping[str, str]) -> None:
        if self._names > _NAMES or len(self._spaces) > _SPACES:
            self._spaces, self._names = {}, 0
        seen = self._spaces.setdefault((link.database, space), _Seen(ontology))
        known = len(seen.entities)
        seen.ontology, seen.denials = ontology, denials
        seen.entities.update(entities)
        self._names += len(seen.entities) - known

    def guess(self, link: Link, space: str, claims: Sequence[ClaimInput]) -> Guess:
        if not 0 < len(claims) <= _CLAIMS or not (seen := self._spaces.get((link.database, space))):
            return Guess()
        ontology_id, lines = seen.ontology, dict[Line, Instant]()
        ontology = stored_ontology(link, ontology_id)
        rivalry = Rivalry(ontology, seen.denials)
        for claim in claims:
            subject, *objects = (
                seen.entities.get(key_entry(key) if key else fold(name), "?") for name, key in claim.ends()
            )
            role = predicate_named(ontology, claim.predicate).role
            target = objects[0] if objects else ontology.value_key(role.property, claim.value)
            standing = rivalry[triple_of(ontology, subject, role, target, claim.context)]
            start = BEGINNING if standing.property.timeless else clock() if claim.start is None else claim.start
            for line in standing.nearby():
                if "?" not in (line.subject, line.object):
                    lines[line] = min(start, lines.get(line, start))
        return Guess(ontology_id, rivalry, list(lines.items()))


FORESIGHT = Foresight()
