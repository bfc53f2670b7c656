"""What a run did. Only its items hold callers' text, and an erasure takes out those that it concerns."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from doxa.core.proposals import Fate, Step
from doxa.ingest.mutations.proposals import Decision

ITEMS_OF_A_STEP = 50
_IDS = ("clm_", "ent_", "obs_")
_FATES = {Fate.APPLIED: "applied", Fate.QUEUED: "for review", Fate.HELD: "held", Fate.DROPPED: "dropped"}


class StepReport(NamedTuple):
    step: Step
    read: int
    """The claims, observations or recalls that it looked at."""
    notes: list[str]
    fates: Mapping[Fate, int] = {}


class Item(NamedTuple):
    step: Step
    fate: Fate
    why: str | None
    summary: str
    about: list[str]


class Gate(NamedTuple):
    recalls: int
    before: float
    after: float


class Report(NamedTuple):
    steps: Sequence[StepReport] = ()
    items: Sequence[Item] = ()
    gate: Gate | None = None
    watermark: int | None = None
    """The revision that it read at."""
    more: bool = False
    trouble: str | None = None
    """Why it was held, or failed."""

    def with_decisions(self, decisions: Sequence[Decision]) -> "Report":
        steps, items = [], list[Item]()
        for step in self.steps:
            own = [each for each in decisions if each.proposal.step is step.step]
            steps.append(step._replace(fates=Counter(each.fate for each in own)))
            items += map(_item, sorted(own, key=lambda each: each.fate is Fate.DROPPED)[:ITEMS_OF_A_STEP])
        return self._replace(steps=steps, items=items)

    def stored(self) -> dict[str, object]:
        """The two properties that hold it on a run. The order within each JSON list is part of the store's format."""
        steps = [
            [each.step.name, each.read, each.notes, {fate.name: count for fate, count in each.fates.items()}]
            for each in self.steps
        ]
        items = [[each.step.name, each.fate.name, each.why, each.summary, each.about] for each in self.items]
        report = [steps, self.gate, self.watermark, self.more, self.trouble]
        return {"report": json.dumps(report), "items": json.dumps(items)}

    @classmethod
    def of(cls, report: list[Any], items: list[Any]) -> "Report":
        steps, gate, watermark, more, trouble = report
        return cls(
            steps=[
                StepReport(Step[step], read, notes, {Fate[name]: count for name, count in fates.items()})
                for step, read, notes, fates in steps
            ],
            items=[Item(Step[step], Fate[fate], why, summary, about) for step, fate, why, summary, about in items],
            gate=Gate(*gate) if gate else None,
            watermark=watermark,
            more=more,
            trouble=trouble,
        )

    def lines(self, examples: int) -> list[str]:
        lines = [self.trouble] if self.trouble else []
        for step in self.steps:
            lines.append(_step_line(step))
            items = [each for each in self.items if each.step is step.step]
            for each in items[:examples]:
                lines.append(f"  {_FATES[each.fate]}: {each.summary}" + (f" ({each.why})" if each.why else ""))
        if gate := self.gate:
            lines.append(
                f"Gate: quality {gate.before:.3f} before and {gate.after:.3f} after, on {gate.recalls:,} recalls."
            )
        if self.more:
            lines.append("More is waiting for the next run.")
        return lines


def _step_line(report: StepReport) -> str:
    counts = ", ".join(f"{report.fates[fate]:,} {words}" for fate, words in _FATES.items() if report.fates.get(fate))
    parts = [f"{report.step.name}:"]
    if report.read or counts:
        parts.append(f"read {report.read:,}; {counts or 'nothing to propose'}.")
    elif not report.notes:
        parts.append("nothing new.")
    return " ".join(filter(None, [*parts, *report.notes]))


def _item(decision: Decision) -> Item:
    proposal, fate, objection = decision
    about = dict.fromkeys([*(each.observation for each in proposal.quotes), *(id for id, _ in proposal.claims)])
    # A change has the ids of what it acts on in its first two fields.
    about |= dict.fromkeys(each for each in proposal.change[:2] if isinstance(each, str) and each[:4] in _IDS)
    return Item(proposal.step, fate, objection.value if objection else None, proposal.summary, list(about))
