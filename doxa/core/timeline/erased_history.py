"""What is left of a claim's past once some of its statements are erased."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

Revisions = tuple[int, int]
"""Half-open."""


class PastVersion(NamedTuple):
    handle: str
    span: Revisions
    retracted: bool
    triple: Hashable
    erased: bool
    """One of its entities is."""


def united(spans: Iterable[Revisions]) -> list[Revisions]:
    found: list[Revisions] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


def last_part(span: Revisions, within: Sequence[Revisions]) -> Revisions | None:
    parts = ((max(span[0], start), min(span[1], end)) for start, end in reversed(within))
    return next((part for part in parts if part[0] < part[1]), None)


def trimmed(versions: Sequence[PastVersion], evidence: Iterable[Revisions]) -> list[PastVersion]:
    """A version stays while the evidence that is left stood behind it; a retraction, if what it retracts does."""
    backed, kept = united(evidence), list[PastVersion]()
    for version in sorted(versions, key=lambda each: each.span):
        if version.retracted:
            span = version.span if any(each.triple == version.triple for each in kept) else None
        else:
            span = last_part(version.span, backed)
        if span and not version.erased:
            kept.append(version._replace(span=span))
    return kept
