"""Guesses which claims a write will need, so that they are read with its lock instead of in a trip of their own.

A wrong guess costs that trip and nothing else: what is read under the lock is true whether or not it is wanted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core.entity_names import key_entry
from doxa.core.text import fold
from doxa.core.time import BEGINNING, Instant
from doxa.core.timeline.rivalry import Line, Rivalry, triple_of
from doxa.ingest.commit.inputs import ClaimInput
from doxa.queries.filters import predicate_named
from doxa.queries.snapshot import cached_ontology, clock
from doxa.store.caches import CacheKind
from doxa.store.database import Link

_CLAIMS = 20
"""For a larger write, one more trip does not matter."""


class _LastWrite(NamedTuple):
    ontology: str
    denials: bool


_LAST_WRITES = CacheKind[_LastWrite](10_000)
_ENTITY_IDS = CacheKind[str](200_000)
"""By folded name or key."""


@dataclass(slots=True)
class Guess:
    ontology: str | None = None
    rivalry: Rivalry | None = None
    lines: list[tuple[Line, Instant]] = field(default_factory=list)


def note_write(link: Link, space: str, ontology: str, denials: bool, entities: Mapping[str, str]) -> None:
    link.database.caches.put(_LAST_WRITES, space, _LastWrite(ontology, denials))
    link.database.caches.put_all(_ENTITY_IDS, space, entities)


def guess_lines(link: Link, space: str, claims: Sequence[ClaimInput]) -> Guess:
    """From what this process's earlier writes have seen of the space."""
    caches = link.database.caches
    if not 0 < len(claims) <= _CLAIMS or not (last := caches.get(_LAST_WRITES, space)):
        return Guess()
    if (ontology := cached_ontology(link, space, last.ontology)) is None:
        return Guess()
    rivalry, lines = Rivalry(ontology, last.denials), dict[Line, Instant]()
    for claim in claims:
        subject, *objects = (
            caches.get(_ENTITY_IDS, space, key_entry(key) if key else fold(name)) or "?" for name, key in claim.ends()
        )
        role = predicate_named(ontology, claim.predicate).role
        target = objects[0] if objects else ontology.value_key(role.property, claim.value)
        standing = rivalry[triple_of(ontology, subject, role, target, claim.context)]
        start = BEGINNING if standing.property.timeless else clock() if claim.start is None else claim.start
        for line in standing.nearby():
            if "?" not in (line.subject, line.object):
                lines[line] = min(start, lines.get(line, start))
    return Guess(last.ontology, rivalry, list(lines.items()))
