"""What the steps about belief read besides the claims: who said each and when, and what was proposed before."""

from collections.abc import Iterable, Sequence

from doxa.consolidation.cypher_files import cypher
from doxa.core.belief.reconciliation import Word
from doxa.core.time import BEGINNING, FOREVER
from doxa.queries.belief.strength import source_weights
from doxa.queries.claims.details import claim_parameters
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.codec import read_time

_FIRM_WEIGHT = 0.8


def testimonies(snapshot: Snapshot, claims: Sequence[ClaimView]) -> dict[str, dict[str, Word]]:
    """By the ids of the claims."""
    found: dict[str, dict[str, Word]] = {each.id: {} for each in claims}
    firm = [
        {each.source.name for each in own if each.weight >= _FIRM_WEIGHT and not each.source.trust.untrusted}
        for own in source_weights(snapshot, claims)
    ]
    for row in snapshot.run(cypher("testimony"), claims=claim_parameters(claims)) if claims else ():
        listed = BEGINNING if row["lastListed"] is None else row["lastListed"]
        found[claims[row["index"]].id][row["source"]] = Word(
            first=read_time(row["first"]),
            last=FOREVER if row["stillListed"] else max(read_time(row["last"]), listed),
            start=read_time(row["start"]) if row["start"] else None,
            gives_end=row["givesEnd"],
            tags=frozenset.intersection(*map(frozenset, row["tags"])),
            firm=row["source"] in firm[row["index"]],
        )
    return found


def proposed_before(snapshot: Snapshot, marks: Iterable[str | None]) -> dict[str | None, bool]:
    """Those of the marks that have been proposed, each with whether someone has since decided on it."""
    wanted = list(filter(None, marks))
    rows = snapshot.run(cypher("proposed"), marks=wanted) if wanted else []
    decided = {row["mark"] for row in rows if row["decided"]}
    return {row["mark"]: row["mark"] in decided for row in rows}
