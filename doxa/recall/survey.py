"""What a space knows of a question's terms and names."""

from math import log
from typing import NamedTuple

from doxa.core.entity_names import folded_name, shared_entry
from doxa.core.text import hash_of
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import scope_of
from doxa.recall.files import cypher
from doxa.store.caches import CacheKind

COUNTED = 2000
"""A term in this many passages is common, and is counted no further."""
_COMMON = CacheKind[tuple[int, frozenset[str]]](1000)
"""By incarnation: a space's size, and the hashes of the terms that were common by then. They stay so while it grows."""


class Survey(NamedTuple):
    passages: int
    mean_length: float
    has_observations: bool
    has_unembedded: bool
    features: list[str]
    """What the space has ever had."""
    counts: dict[str, int]
    """How many passages hold each term."""
    named: list[tuple[str, str]]
    """Each of the names that an entity has, with its id."""
    speakers: frozenset[str]

    def rarity(self) -> dict[str, float]:
        """Inverse document frequency. A common term is taken to be in a quarter of the passages."""
        size = self.passages
        counts = ((term, max(n, size // 4) if n == COUNTED else min(n, size)) for term, n in self.counts.items())
        return {term: log(1 + (size - count + 0.5) / (count + 0.5)) for term, count in counts}


def lucene(scopes: list[str], some: list[str], optional: list[str] | None = None) -> str:
    """Terms hold only letters, digits, + and #, and none of those is special between quotes."""

    def either(terms: list[str]) -> str:
        return "words:(" + " ".join(f'"{term}"' for term in terms) + ")"

    return f"+scope:({' '.join(scopes)})^0 +{either(some)}" + (f" {either(optional)}" if optional else "")


def survey(snapshot: Snapshot, terms: list[str], names: list[str], speakers: list[str]) -> Survey:
    caches, scopes = snapshot.connection.database.caches, [scope_of(snapshot.space, each) for each in (True, False)]
    earlier, common = caches.get(_COMMON, snapshot.space, snapshot.incarnation) or (0, frozenset[str]())
    unknown = [term for term in terms if not common or hash_of(term) not in common]
    size, length, features, observed, unembedded, named, speakers, counted = snapshot.run_guarded(
        cypher("survey"),
        names=names + [shared_entry(name) for name in names if snapshot.naming],
        speakers=speakers,
        queries=[lucene(scopes, [term]) for term in unknown],
        most=COUNTED,
    )[0]
    if size < earlier:  # another server has erased from it
        caches.forget(snapshot.space)
        return survey(snapshot, terms, names, speakers)
    counts = dict.fromkeys(terms, COUNTED) | dict(zip(unknown, counted, strict=True))
    if more := {hash_of(term) for term in unknown if counts[term] == COUNTED}:
        caches.put(_COMMON, snapshot.space, (size, common | more), snapshot.incarnation)
    named = [(folded_name(entry), id) for entry, id in named]
    return Survey(
        size, max(1, length / max(1, size)), observed, unembedded, features, counts, named, frozenset(speakers)
    )
