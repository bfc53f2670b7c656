"""From what was said to the statements that give the right timeline."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doxa.core.time import DAY, Instant, Period
from doxa.language.extraction.aspect import Aspect
from doxa.language.extraction.dates import When
from doxa.language.extraction.findings import Finding

_RECENT = 366 * DAY
_PAST = (Aspect.ENDED, Aspect.FORMERLY)


class DatedFinding(NamedTuple):
    finding: Finding
    start: Instant | None = None
    end: Instant | None = None
    denied: bool = False


def statements(findings: Sequence[Finding], now: Instant | None) -> Iterator[DatedFinding]:
    """Of the values that one message gives a property with one at a time, only the latest is said to hold now."""
    latest: dict[object, Finding] = {}
    for each in sorted(findings, key=_start_or_last):
        if each.aspect not in _PAST:
            latest[_timeline(each)] = each
    held = {_fact(each) for each in latest.values() if each.aspect is Aspect.HOLDS}
    endings = {_fact(each): each for each in findings if each.aspect is Aspect.ENDED}
    for each in findings:
        if each.aspect in _PAST:
            resumed = _fact(each) in held
            if each.aspect is Aspect.ENDED or each.timing.until or not resumed:
                yield from _ended(each, now, resumed)
        else:
            has_rivals = each.property.functional and not each.backwards
            displaced = has_rivals and latest[_timeline(each)].target != each.target
            ending = endings.get(_fact(each))
            ended_since = ending is not None and ending.span[0] >= each.span[0]
            yield from _begun(each, now, current=not (displaced or ended_since))


def _start_or_last(finding: Finding) -> float:
    """A finding without a start is taken for the latest."""
    period = _began(finding)
    return period.start if period else math.inf


def _fact(finding: Finding) -> object:
    return _timeline(finding), finding.target


def _timeline(finding: Finding) -> object:
    return finding.property.name, finding.backwards, finding.subject, finding.tie, finding.context


def _period(*times: When | None) -> Period | None:
    return next((each.period for each in times if each), None)


def _began(finding: Finding) -> Period | None:
    timing = finding.timing
    if finding.aspect is Aspect.HOLDS:
        return _period(timing.since, timing.lasting)
    return _period(timing.at, timing.since, timing.start)


def _begun(finding: Finding, now: Instant | None, current: bool) -> Iterator[DatedFinding]:
    """A start such as "last month" may lie before a rival that was last heard of in that month, and so lose to it.

    A second statement says that it holds now or, for an old event, by the end of that period.
    """
    property, period = finding.property, _began(finding)
    if finding.due is not None:
        yield DatedFinding(finding, end=finding.due)
    elif not period or property.timeless:
        if current or property.timeless:
            yield DatedFinding(finding)
    elif now is None or period.start <= now:
        yield DatedFinding(finding, period.start)
        if current and (property.functional or (property.expires_after and finding.aspect is Aspect.HOLDS)):
            if finding.aspect is Aspect.HOLDS or (now is not None and now - period.end < _RECENT):
                yield DatedFinding(finding)
            elif period.end - period.start > DAY:
                yield DatedFinding(finding, period.end)


def _ended(finding: Finding, now: Instant | None, resumed: bool) -> Iterator[DatedFinding]:
    """An ending closes only what started before it. A denial closes what was heard since, or at an unknown time."""
    timing = finding.timing
    start = _period(timing.start)
    end = _period(timing.until) if finding.aspect is Aspect.FORMERLY else _period(timing.at, timing.since)
    if end and now is not None and end.start > now:
        return
    if start and end:
        if start.start < end.end:
            yield DatedFinding(finding, start.start, end.start if start.start < end.start else end.end)
    elif end:
        yield DatedFinding(finding, end=end.start)
        if finding.aspect is Aspect.ENDED and not resumed and (now is None or now - end.end < _RECENT):
            yield DatedFinding(finding, denied=True)
    elif not resumed:
        if now is not None:
            yield DatedFinding(finding, end=now)
        yield DatedFinding(finding, denied=True)
