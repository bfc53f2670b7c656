"""What became of the observations that one extraction was given."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.ingest.extraction.model_proposals import Drop


class Failure(NamedTuple):
    code: str
    message: str


@dataclass(slots=True)
class Tally:
    read: set[str] = field(default_factory=set)
    read_before: set[str] = field(default_factory=set)
    skipped: set[str] = field(default_factory=set)
    failed: dict[str, Failure] = field(default_factory=dict)
    dropped: Counter[Drop] = field(default_factory=Counter)
    added: int = 0
    known: int = 0
    next: str | None = None
    gave_up: bool = False

    def count_once(self, later: set[str]) -> None:
        """Those that are left for later count on the next page, unless a piece of one has failed on this."""
        self.failed = {id: each for id, each in self.failed.items() if id not in later or id in self.read}
        self.read_before -= self.read | later
        self.read -= self.skipped | self.failed.keys() | later
        self.skipped -= later
