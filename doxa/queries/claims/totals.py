"""Counts of claims, and aggregates of their values and durations, grouped in the database."""

import math
from collections.abc import Collection
from datetime import UTC, datetime
from enum import Enum
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.text import Value
from doxa.core.time import BEGINNING, DAY, Duration, Instant, Period, from_datetime
from doxa.core.timeline.period_sets import duration
from doxa.core.timeline.time_filters import When
from doxa.core.values import ValueType
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import ClaimFilter, Parameters, named_roles
from doxa.queries.inference.class_filters import ClassMembers
from doxa.queries.questions.finder import Finder
from doxa.queries.questions.readings import Match
from doxa.queries.questions.scan import Scan
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView
from doxa.store.codec import read_time, stored_time
from doxa.store.rows import Row


class Grouping(Enum):
    SUBJECT = "SUBJECT"
    PREDICATE = "PREDICATE"
    OBJECT = "OBJECT"
    CONTEXT = "CONTEXT"
    DAY = "DAY"
    MONTH = "MONTH"
    YEAR = "YEAR"
    DECADE = "DECADE"
    CENTURY = "CENTURY"


class Measure(Enum):
    COUNT = "COUNT"
    TIME = "TIME"
    SUM = "SUM"
    MIN = "MIN"
    MAX = "MAX"
    MEAN = "MEAN"
    DURATION_SUM = "DURATION_SUM"
    DURATION_MIN = "DURATION_MIN"
    DURATION_MAX = "DURATION_MAX"
    DURATION_MEAN = "DURATION_MEAN"


_YEARS = {Grouping.YEAR: 1, Grouping.DECADE: 10, Grouping.CENTURY: 100}
_UNITS = (Grouping.DAY, Grouping.MONTH, *_YEARS)


class Aggregate(NamedTuple):
    size: int
    sum: float | None
    min: float | None
    max: float | None
    mean: float | None


class Group(NamedTuple):
    subject: EntityView | None
    predicate: str | None
    object: EntityView | None
    value: Value | None
    value_type: ValueType
    context: str | None
    period: Period | None
    claims: int
    numbers: Aggregate
    earliest: Instant | None
    latest: Instant | None
    days: Aggregate


def totals(
    snapshot: Snapshot,
    where: ClaimFilter,
    when: When,
    by: Collection[Grouping],
    first: int,
    measure: Measure | None = None,
    ascending: bool | None = None,
    *,
    valued: bool = True,
    timed: bool = True,
) -> tuple[list[Group], bool]:
    """The groups, and whether there are more or a bound cut a class short.

    Without `valued` or `timed`, it may leave out the aggregates of values or of durations, which saves time.
    """
    limits.check_page(first)
    if where.infer:
        raise bad_input("totals counts stored claims only. Leave out infer, or use claims { totalCount }.")
    unit = _unit(by, measure)
    measure, ontology = measure or (Measure.TIME if unit else Measure.COUNT), snapshot.ontology
    parameters: Parameters
    if where.composed or (where.typed and where.compares):
        statement, truncated = cypher("totals", source="matches"), False
        parameters = {
            "matches": [_totalled(each, unit, snapshot.now) for each in Finder(snapshot).matches(where, when)]
        }
    else:
        scan = Scan(snapshot, where, when)
        members = ClassMembers.of(scan, where, when)
        statement, truncated = scan.statement("totals", source="scan"), members.truncated
        parameters = scan.comparing() | members.parameters()
        # A class or a name is asked of the ends as `claims` reads them, so inverses then stay as they were written.
        if not (where.typed or where.subject_name or where.object_name):
            parameters["symmetric"] = [name for name in ontology.two_sided if ontology[name].symmetric]
    rows = snapshot.run(
        statement,
        **parameters,
        **{f"by{each.name.title()}": each in by for each in Grouping},
        valued=valued or Grouping.OBJECT in by or measure in (Measure.SUM, Measure.MIN, Measure.MAX, Measure.MEAN),
        timed=timed or measure.name.startswith("DURATION"),
        unit=unit and unit.name,
        years=unit and _YEARS.get(unit),
        measure=measure.name,
        ascending=measure is Measure.TIME if ascending is None else ascending,
        inverses={role.property: ontology.name_of(role) for role in named_roles(ontology)},
        limit=first + 1,
    )
    return [_group(row, unit) for row in rows[:first]], len(rows) > first or truncated


def _unit(by: Collection[Grouping], measure: Measure | None) -> Grouping | None:
    units = [each for each in _UNITS if each in by]
    if len(units) > 1:
        raise bad_input(f"by has both {units[0].name} and {units[1].name}. Give one unit of time.")
    if measure is Measure.TIME and not units:
        raise bad_input("orderBy is TIME, and by has no unit of time. Add one, such as YEAR.")
    return units[0] if units else None


def _totalled(match: Match, unit: Grouping | None, now: Instant) -> list[object]:
    """For `_totalled_matches.cypher`."""
    reading, periods = match
    started = stored_time(periods[0].start) if unit and periods and periods[0].start > BEGINNING else None
    return [reading.id, reading.backwards, started, duration(periods, now)]


def _group(row: Row, unit: Grouping | None) -> Group:
    return Group(
        subject=EntityView(**row["subject"]) if row["subject"] else None,
        predicate=row["predicate"],
        object=EntityView(**row["object"]) if row["object"] else None,
        value=row["value"],
        value_type=ValueType(row["datatype"], row["language"]),
        context=row["context"],
        period=_bucket(unit, *row["bucket"]) if unit and row["bucket"] else None,
        claims=row["claims"],
        numbers=_aggregate(row["numbers"], row["total"], row["least"], row["most"]),
        earliest=read_time(row["earliest"]) if row["earliest"] else None,
        latest=read_time(row["latest"]) if row["latest"] else None,
        days=_aggregate(row["timed"], row["days"], row["shortest"], row["longest"]),
    )


def _bucket(unit: Grouping, year: int, month: int, day: int) -> Period:
    """There is no year 0, so the first decade and the first century are a year short."""
    start = from_datetime(datetime(max(year, 1), month, day, tzinfo=UTC))
    months = 12 * (_YEARS[unit] - (year == 0)) if unit in _YEARS else 1
    return Period(start, (Duration(fixed=DAY) if unit is Grouping.DAY else Duration(months)).after(start))


def _aggregate(size: int, total: float, least: float | None, most: float | None) -> Aggregate:
    if not size:
        return Aggregate(0, None, None, None, None)
    return Aggregate(size, _rounded(total), least, most, _rounded(total / size))


def _rounded(total: float) -> float | None:
    """To the 15 digits that a float is good for, so that 0.1 and 0.2 make 0.3."""
    return float(f"{total:.15g}") if math.isfinite(total) else None
