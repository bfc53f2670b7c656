"""Rows as they are shown to the user, alike for those of a file and those that a space has stored."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from doxa.core.errors import shown
from doxa.core.text import Value
from doxa.core.time import Instant, rfc3339
from doxa.importer.channel import Channel
from doxa.ingest.commit.inputs import ClaimInput
from doxa.queries.claim_text import day
from doxa.store.codec import read_time

_ROWS = """query($space: String!, $ids: [ID!]) {
  space(name: $space) { importedRows(ids: $ids, detailed: true) { ids details } } }"""


class RowOutline(NamedTuple):
    subject: str
    predicate: str
    object: str | None = None
    value: Value | None = None
    negated: bool = False
    valid_from: Instant | None = None
    valid_until: Instant | None = None

    @classmethod
    def of_claim(cls, claim: ClaimInput) -> Self:
        start, end = (each.start if each else None for each in (claim.valid_from, claim.valid_until))
        return cls(claim.subject, claim.predicate, claim.object, claim.value, bool(claim.negated), start, end)

    @classmethod
    def of_stored(cls, details: Mapping[str, Any]) -> Self:
        """From an item of the `details` of `importedRows`."""
        subject, object, *_ = (*(end["name"] for end in details["ends"]), None)
        start, end = (read_time(details[name]) if details[name] else None for name in ("validFrom", "validUntil"))
        return cls(subject, details["predicate"], object, details["value"], bool(details["negated"]), start, end)

    def words(self) -> str:
        target = self.object or json.dumps(self.value, ensure_ascii=False)
        dates = (("from", self.valid_from), ("until", self.valid_until))
        period = "".join(f" {word} {day(time)}" for word, time in dates if time is not None)
        return shown(f"{'not: ' if self.negated else ''}{self.subject} {self.predicate} {target}") + period

    def as_json(self) -> dict[str, Any]:
        fields = self._asdict()
        start, end = (
            None if (it := fields.pop(name)) is None else rfc3339(it) for name in ("valid_from", "valid_until")
        )
        return fields | {"validFrom": start, "validUntil": end}


def stored_outlines(channel: Channel, space: str, ids: Sequence[str]) -> dict[str, RowOutline]:
    """By id, for a few statements. One that is no row of an import is left out."""
    if not ids:
        return {}
    found = channel.ask(_ROWS, space=space, ids=ids)["importedRows"]
    return dict(zip(found["ids"], map(RowOutline.of_stored, found["details"]), strict=True))
