"""Sources, and the trust in them."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.belief.trust import UNRATED, Trust
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import name_key
from doxa.queries.snapshot import Snapshot
from doxa.store.rows import Row

_LAST_KEY = "\U0010ffff" * 2


class SourceView(NamedTuple):
    id: str
    name: str
    trust: Trust


def trust_of(row: Row) -> Trust:
    """The only reader of the list that `_trust.cypher` gives."""
    return Trust(*row) if row else UNRATED


def sources(snapshot: Snapshot, first: int, skip: int = 0, name: str | None = None) -> list[SourceView]:
    limits.check_page(first, skip)
    key = name_key("name", name)
    rows = snapshot.run(cypher("sources"), key=key or "", lastKey=key or _LAST_KEY, first=first, skip=skip)
    return [SourceView(row["id"], row["name"], trust_of(row["trust"])) for row in rows]


def is_untrusted(snapshot: Snapshot, source: str) -> bool:
    return any(each.trust.untrusted for each in sources(snapshot, 1, name=source))
