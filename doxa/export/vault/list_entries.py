"""Claims and review items as entries of a Markdown list."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import groupby

from doxa.core.text import fold_predicate
from doxa.export.vault.contents import Claim, Contents, Evidence, Period, ReviewItem, Version
from doxa.export.vault.markdown_text import inline
from doxa.language.words import spoken


class EntryFormatter:
    def __init__(self, contents: Contents, links: Mapping[str, str]) -> None:
        """`links` has a wikilink for each entity."""
        self._claims, self._entities, self._links = contents.claims, contents.entities, links

    def claim(self, claim: Claim, seen_from: str) -> str:
        """For the note of the entity `seen_from`. The details are only in its subject's note."""
        own = claim.subject == seen_from
        parts = [self._sentence(claim, seen_from, with_subject=not own), _period(claim.period), _belief(claim)]
        if not own:
            return _entry(" · ".join(parts), ())
        return _entry(" · ".join([*parts, f"`{claim.id}`"]), self._details(claim))

    def item(self, item: ReviewItem) -> str:
        links = [self._links[id] for id in item.entities if id in self._links]
        details = [f"About: {', '.join(links)}"] if links else []
        texts = {"Why": item.reason, "If accepted": item.on_accept, "If rejected": item.on_reject}
        details += (f"{name}: {inline(text.strip())}" for name, text in texts.items() if text.strip())
        return _entry(f"`{item.id}` · {inline(item.summary.strip())}", details)

    def _sentence(self, claim: Claim, seen_from: str, with_subject: bool) -> str:
        def named(id: str) -> str:
            return inline(self._entities[id].name) if id == seen_from else self._links[id]

        words = [named(claim.subject)] if with_subject else []
        words.append(_predicate(claim.predicate))
        if claim.object:
            words.append(named(claim.object))
        else:
            words.append(_quoted(claim.value) if isinstance(claim.value, str) else json.dumps(claim.value))
        if claim.context:
            words.append(f"in the context {_quoted(claim.context)}")
        sentence = " ".join(words)
        return f"Denied: {sentence}" if claim.negated else sentence

    def _details(self, claim: Claim) -> Iterator[str]:
        others: list[tuple[str, str | None, Period | None]] = [
            *(("Disputed by", each.claim, each.during) for each in claim.rivals),
            ("Superseded by", claim.superseded_by, None),
            ("Corrected to", claim.corrected_by, None),
        ]
        for relation, id, period in others:
            if other := self._claims.get(id or ""):
                sentence = self._sentence(other, claim.subject, with_subject=other.subject != claim.subject)
                yield f"{relation}: {sentence} · {_period(period or other.period)}"
        yield from (_evidence(each, claim.period) for each in claim.evidence)
        for each in _changed_versions(claim):
            yield f"As recorded {time(each.recorded_at)}: {_period(each.period)} · {_status(each.status)}"
        unlisted = {"rivals": claim.more_rivals, "evidence": claim.more_evidence, "versions": claim.more_earlier}
        for what, count in unlisted.items():
            if count > 0:
                yield f"More {what}: {count:,} not listed here. See `doxa explain {claim.id}`."


def time(moment: datetime) -> str:
    """To the second, and a midnight as its day."""
    text = moment.replace(tzinfo=None).isoformat(" ", "seconds")
    return text.removesuffix(" 00:00:00") if text.endswith(" 00:00:00") else f"{text} UTC"


def _entry(head: str, details: Iterable[str]) -> str:
    return "\n    - ".join([f"- {head}", *details])


@lru_cache(maxsize=4096)
def _predicate(predicate: str) -> str:
    """`livesIn` as "lives in", but only where Doxa takes those words for the same predicate."""
    words = spoken(predicate)
    return f"**{inline(words if fold_predicate(words) == fold_predicate(predicate) else predicate)}**"


def _quoted(text: str) -> str:
    return f"“{inline(text)}”"


def _status(status: str) -> str:
    return "retracted" if status == "DEPRECATED" else status.lower()


def _belief(claim: Claim) -> str:
    if claim.status == "DEPRECATED":
        return "**retracted**"
    return f"{'**disputed**' if claim.status == 'DISPUTED' else _status(claim.status)}, strength {claim.strength:.2f}"


def _changed_versions(claim: Claim) -> list[Version]:
    """Without those that differ from a neighbour only in what a note does not show."""
    runs = [next(run) for _, run in groupby(claim.earlier, lambda each: (each.period, each.status))]
    if runs and not claim.more_earlier and (runs[-1].period, runs[-1].status) == (claim.period, claim.status):
        runs.pop()
    return runs


def _period(period: Period) -> str:
    ends = zip(("from", "until"), period, strict=True)
    return " ".join(f"{word} {time(moment)}" for word, moment in ends if moment) or "at all times"


def _evidence(said: Evidence, held: Period) -> str:
    parts = [inline(said.source), f"{said.epistemic_type.lower()}, {said.observed_at.date()}"]
    if said.ending or (any(said.stated) and said.stated != held):
        parts.append(f"says {_period(said.stated)}")
    if said.quote:
        parts.append(_quoted(said.quote))
    if said.observation:
        parts.append(f"`{said.observation}`")
    return f"Evidence: {' · '.join(parts)}"
