"""What a space knows of a question's terms and names."""

from math import log
from typing import NamedTuple

from doxa.core.entity_names import folded_name, shared_entry, spellings
from doxa.core.text import hash_of, straightened
from doxa.language.spelling import accented_ranges
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import scope_of
from doxa.recall.cypher_files import cypher
from doxa.store.caches import CacheKind

COUNTED = 2000
"""A term in this many passages is common, and is counted no further."""
_COMMON = CacheKind[tuple[int, frozenset[str]]](1000)
"""By incarnation: a space's size, and the hashes of the terms that were common by then. They stay so while it grows."""


class SpaceStatistics(NamedTuple):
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
    similar_speakers: frozenset[str]
    """Those whose names may be other spellings of the ones asked for."""
    has_given_names: bool = False
    """Whether anything has been recorded with `hasName`."""
    has_proposals: bool = False

    def rarity(self) -> dict[str, float]:
        """Inverse document frequency. A common term is taken to be in a quarter of the passages."""
        size, found = self.passages, {}
        for term, counted in self.counts.items():
            count = max(counted, size // 4) if counted == COUNTED else min(counted, size)
            found[term] = log(1 + (size - count + 0.5) / (count + 0.5))
        return found


def lucene(scopes: list[str], some: list[str], optional: list[str] | None = None) -> str:
    """A query for the passages in these scopes that have any of `some`. The `optional` terms only add to the score.

    Terms hold only letters, digits, + and #, and none of those is special between quotes.
    """

    def either(terms: list[str]) -> str:
        return "words:(" + " ".join(f'"{term}"' for term in terms) + ")"

    return f"+scope:({' '.join(scopes)})^0 +{either(some)}" + (f" {either(optional)}" if optional else "")


def space_statistics(
    snapshot: Snapshot, terms: list[str], names: list[str], speakers: list[str], plain_names: list[str]
) -> SpaceStatistics:
    """`plain_names` are looked for among the speakers in any spelling."""
    caches, scopes = snapshot.connection.database.caches, [scope_of(snapshot.space, each) for each in (True, False)]
    earlier, common = caches.get(_COMMON, snapshot.space, snapshot.incarnation) or (0, frozenset[str]())
    unknown = [term for term in terms if not common or hash_of(term) not in common]
    shared_names = [shared_entry(name) for name in names] if snapshot.naming else []
    (row,) = snapshot.run_guarded(
        cypher("space_statistics"),
        names=spellings(names + shared_names),
        speakers=speakers + plain_names,
        accented=accented_ranges(plain_names),
        queries=[lucene(scopes, [term]) for term in unknown],
        most=COUNTED,
    )
    size = row["passages"]
    if size < earlier:  # another server has erased from it
        caches.forget(snapshot.space)
        return space_statistics(snapshot, terms, names, speakers, plain_names)
    counts = dict.fromkeys(terms, COUNTED) | dict(zip(unknown, row["counts"], strict=True))
    if more := {hash_of(term) for term in unknown if counts[term] == COUNTED}:
        caches.put(_COMMON, snapshot.space, (size, common | more), snapshot.incarnation)
    as_asked = {straightened(name): name for name in names}
    return SpaceStatistics(
        passages=size,
        mean_length=max(1, row["terms"] / max(1, size)),
        has_observations=row["hasObservations"],
        has_unembedded=row["hasUnembedded"],
        features=row["features"],
        counts=counts,
        named=[(as_asked[straightened(folded_name(each["entry"]))], each["id"]) for each in row["entities"]],
        speakers=frozenset(row["speakers"]).intersection(speakers),
        similar_speakers=frozenset(row["speakers"] + row["accentedSpeakers"]),
        has_given_names=row["hasGivenNames"],
        has_proposals=row["hasProposals"],
    )
