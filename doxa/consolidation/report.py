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
        steps = [
            [step.name, read, notes, {fate.name: n for fate, n in fates.items()}]
            for step, read, notes, fates in self.steps
        ]
        items = [[step.name, fate.name, *rest] for step, fate, *rest in self.items]
        return {"report": json.dumps([steps, *self[2:]]), "items": json.dumps(items)}

    @classmethod
    def of(cls, report: list[Any], items: list[Any]) -> "Report":
        steps, gate, *rest = report
        return cls(
            [
                StepReport(Step[step], read, notes, {Fate[name]: n for name, n in fates.items()})
                for step, read, notes, fates in steps
            ],
            [Item(Step[step], Fate[fate], *more) for step, fate, *more in items],
            gate and Gate(*gate),
            *rest,
        )

    def lines(self, examples: int) -> list[str]:
        lines = [self.trouble] if self.trouble else []
        for step, read, notes, fates in self.steps:
            counts = ", ".join(f"{fates[fate]:,} {words}" for fate, words in _FATES.items() if fates.get(fate))
            told = (
                f"read {read:,}; {counts or 'nothing to propose'}."
                if read or counts
                else ""
                if notes
                else "nothing new."
            )
            lines.append(" ".join(filter(None, [f"{step.name}:", told, *notes])))
            for each in [each for each in self.items if each.step is step][:examples]:
                lines.append(f"  {_FATES[each.fate]}: {each.summary}" + (f" ({each.why})" if each.why else ""))
        if gate := self.gate:
            lines.append(
                f"Gate: quality {gate.before:.3f} before and {gate.after:.3f} after, on {gate.recalls:,} recalls."
            )
        return lines + ["More is waiting for the next run."] * self.more


def _item(decision: Decision) -> Item:
    proposal, fate, objection = decision
    about = dict.fromkeys([*(each.observation for each in proposal.quotes), *(id for id, _ in proposal.claims)])
    about |= dict.fromkeys(each for each in proposal.change[:2] if isinstance(each, str) and each[:4] in _IDS)
    return Item(proposal.step, fate, objection.value if objection else None, proposal.summary, list(about))
