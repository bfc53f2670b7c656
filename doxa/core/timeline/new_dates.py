"""How the statements of a claim change when its dates are put right."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.errors import bad_input
from doxa.core.time import FOREVER, Instant, Period, rfc3339
from doxa.core.timeline.statements import Statement


class NewDate(NamedTuple):
    """A new start or end. None stands for no date."""

    at: Instant | None


def period_of(statement: Statement) -> Period:
    """As it is stated. An ending's is empty."""
    end = FOREVER if statement.valid_until is None else statement.valid_until
    if statement.ending:
        return Period(end, end)
    return Period(statement.observed_at if statement.valid_from is None else statement.valid_from, end)


def redated(
    statements: Sequence[Statement], old: Period, start: NewDate | None, end: NewDate | None
) -> list[Statement | None]:
    """Each statement as it should be, or None if all of it lies outside the new period.

    Those that give the claim its start or its end move with it, and the others are cut to the new period.
    """
    only_endings = all(each.ending for each in statements)
    end_is_stated = any(each.valid_until == old.end for each in statements)
    found: list[Statement | None] = []
    for each in statements:
        since, until, ending = each.valid_from, each.valid_until, each.ending
        if start and (only_endings or not ending):
            own = period_of(each).start
            if own == old.start or (start.at is not None and own < start.at):
                since, ending = start.at, ending and start.at is None
        if end and (_gives_the_end(each, old, end) if end_is_stated else until is None):
            until = end.at
        elif end and end.at is not None and until is not None:
            until = min(until, end.at)
        if since is None and each.valid_from is not None and until is not None:
            ending = until <= each.observed_at
        new = each._replace(valid_from=since, valid_until=until, ending=ending)
        own, own_end = period_of(new)
        if ending:
            inside = until is not None and not (start and start.at is not None and until <= start.at)
        else:
            inside = own < own_end and not (end and end.at is not None and own >= end.at)
        found.append(new if inside else None)
    _check_order(found, old, start, end, end_is_stated, only_endings)
    return found


def _gives_the_end(statement: Statement, old: Period, end: NewDate) -> bool:
    """Or would, once the end has moved: a later ending that had no effect, or any stated end if there is to be none."""
    return statement.valid_until is not None and (statement.valid_until >= old.end or end.at is None)


def _check_order(
    found: Sequence[Statement | None], old: Period, start: NewDate | None, end: NewDate | None, stated: bool, lone: bool
) -> None:
    left = [each for each in found if each]
    passes_the_end = start and start.at is not None and not end and stated and start.at >= old.end
    holds = any(not each.ending for each in left) or (left and (lone or start == NewDate(None)))
    if passes_the_end or not holds:
        now = "" if lone else f" It starts at {rfc3339(old.start)}."
        raise bad_input(f"With these dates the claim would hold at no time.{now} Give both validFrom and validUntil.")
