"""What one commit did to claims, by kind."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from itertools import count
from typing import NamedTuple

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.queries.log.commits import Change, ChangeKind, CommitView, changes_since
from doxa.queries.snapshot import Snapshot


class EffectKind(Enum):
    ENDED = "ENDED"
    EXTENDED = "EXTENDED"
    MERGED = "MERGED"
    DISPUTED = "DISPUTED"
    SETTLED = "SETTLED"
    ADDED = "ADDED"
    RETRACTED = "RETRACTED"
    RENAMED = "RENAMED"
    OTHER = "OTHER"


class Effect(NamedTuple):
    kind: EffectKind
    claims: int
    examples: list[Change]


def effects(snapshot: Snapshot, commit: CommitView, examples: int) -> list[Effect]:
    """A claim counts under each kind that fits it."""
    limits.check_page(examples)
    if not commit.changed_count:
        return []
    counts, shown = dict.fromkeys(EffectKind, 0), {kind: list[Change]() for kind in EffectKind}
    after = replace(snapshot, revision=commit.as_of, guess=None)
    for skip in count(0, limits.PAGE_SIZE):
        changes, total = changes_since(after, commit.as_of - 1, limits.PAGE_SIZE, skip)
        for change in changes:
            for kind in list(_kinds(change)) or [EffectKind.OTHER]:
                counts[kind] += 1
                if len(shown[kind]) < examples:
                    shown[kind].append(change)
        if skip + limits.PAGE_SIZE >= total:
            break
    return [Effect(kind, number, shown[kind]) for kind, number in counts.items() if number]


def _kinds(change: Change) -> Iterator[EffectKind]:
    before, after = change.before, change.after
    if not after or change.kind is ChangeKind.JOINED:
        yield EffectKind.MERGED
    elif change.kind is ChangeKind.RETRACTED:
        yield EffectKind.RETRACTED
    elif not before or change.kind is ChangeKind.ADDED:
        yield EffectKind.ADDED
        if after.status is Status.DISPUTED:
            yield EffectKind.DISPUTED
    else:
        was_disputed, is_disputed = before.status is Status.DISPUTED, after.status is Status.DISPUTED
        happened = {
            EffectKind.ENDED: after.period.end < before.period.end,
            EffectKind.EXTENDED: after.period.end > before.period.end or after.start() < before.start(),
            EffectKind.DISPUTED: is_disputed and not was_disputed,
            EffectKind.SETTLED: was_disputed and not is_disputed,
            EffectKind.RENAMED: after.property != before.property,
        }
        yield from (kind for kind, fits in happened.items() if fits)
