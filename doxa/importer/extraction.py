"""Has a server extract claims from stored observations, page by page."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from doxa.importer.channel import Channel

_IDS_PER_CALL = 1_000
_SLOW_FAILURES = ("TIMED_OUT", "RATE_LIMITED", "UNREACHABLE", "SERVER_ERROR")
_MOST_FRUITLESS_PAGES = 3
"""A page has time for few time-outs, too few for the server to give up."""
_EXTRACT = """mutation($space: String!, $ids: [ID!], $session: String, $by: Extractor!, $again: Boolean!,
    $after: String, $dryRun: Boolean!) {
  extract(space: $space, observations: $ids, session: $session, by: $by, again: $again, after: $after,
      dryRun: $dryRun) {
    read readBefore skipped added known next gaveUp failed { observation code message } dropped { reason count }
    commit { revision warnings claims { id summary status } }
  } }"""


class Failure(NamedTuple):
    observation: str
    code: str
    message: str


@dataclass(slots=True)
class ExtractionTotals:
    """The sums of the fields of `Extraction`."""

    read: int = 0
    read_before: int = 0
    skipped: int = 0
    added: int = 0
    known: int = 0
    claims: list[dict[str, Any]] = field(default_factory=list)
    """Those that hold what was added, each with its id, summary and status."""
    dropped: Counter[str] = field(default_factory=Counter)
    failed: list[Failure] = field(default_factory=list)
    gave_up: bool = False
    """The model's endpoint kept failing, so the remaining observations were not tried."""
    warnings: list[str] = field(default_factory=list)
    revision: int | None = None

    def add_page(self, page: dict[str, Any]) -> None:
        self.read += page["read"]
        self.read_before += page["readBefore"]
        self.skipped += page["skipped"]
        self.added += page["added"]
        self.known += page["known"]
        self.claims += page["commit"]["claims"]
        self.dropped.update({each["reason"]: each["count"] for each in page["dropped"]})
        last = self.failed[-1].observation if self.failed else None  # a long one may fail on several pages
        self.failed += (Failure(**each) for each in page["failed"] if each["observation"] != last)
        self.gave_up = page["gaveUp"]
        self.warnings += (each for each in page["commit"]["warnings"] if each not in self.warnings)
        self.revision = page["commit"]["revision"]


def extract_observations(
    channel: Channel,
    space: str,
    ids: Sequence[str] | None,
    *,
    by_model: bool = False,
    local: bool = False,
    session: str | None = None,
    again: bool = False,
    dry_run: bool = False,
    progress: Callable[[ExtractionTotals], None] = lambda _: None,
) -> ExtractionTotals:
    """With None for `ids`, all of the session or space. A fault of the model is in `failed`, and is not raised."""
    total = ExtractionTotals()
    variables = {
        "space": space,
        "session": session,
        "by": "MODEL" if by_model else "LOCAL" if local else "RULES",
        "again": again,
    }
    parts = [None] if ids is None else [list(ids[n : n + _IDS_PER_CALL]) for n in range(0, len(ids), _IDS_PER_CALL)]
    for part in parts:
        after, fruitless_pages = None, 0
        while not total.gave_up:
            page = channel.ask(_EXTRACT, ids=part, after=after, dryRun=dry_run, **variables)
            total.add_page(page)
            progress(total)
            if not (after := page["next"]):
                break
            fruitless_pages = fruitless_pages + 1 if _only_waited(page) else 0
            total.gave_up |= fruitless_pages == _MOST_FRUITLESS_PAGES
    return total


def _only_waited(page: dict[str, Any]) -> bool:
    codes = {each["code"] for each in page["failed"]}
    return not (page["read"] or page["added"] or codes.isdisjoint(_SLOW_FAILURES))
