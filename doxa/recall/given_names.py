"""The entities that a question calls by a name which they gave as their own: "My name is Mara Quill"."""

from collections.abc import Collection

from doxa.core.entity_names import USER
from doxa.core.text import fold, straightened
from doxa.core.timeline.time_filters import ANYTIME
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView

PREDICATE = "hasName"
_NAMES_READ = 50


def by_given_name(snapshot: Snapshot, names: Collection[str], taken: Collection[str]) -> list[tuple[str, EntityView]]:
    """Of these folded names, those that are one entity's `hasName`. Its first word will do, unless that is `taken`."""
    claims = Search(snapshot, ClaimFilter(predicate=PREDICATE), ANYTIME).find(_NAMES_READ, newest_first=True)
    if len(claims) == _NAMES_READ:
        claims += Search(snapshot, ClaimFilter(USER, PREDICATE), ANYTIME).find(_NAMES_READ, newest_first=True)
    bearers: dict[str, set[EntityView]] = {}
    for claim in claims:
        if isinstance(claim.value, str) and (whole := straightened(fold(claim.value))):
            first = whole.partition(" ")[0]
            for name in {whole, first}.difference([first] if first in taken else []):
                bearers.setdefault(name, set()).add(claim.head)
    found = ((name, bearers.get(straightened(name), set())) for name in names)
    return [(name, min(own)) for name, own in found if len(own) == 1]
