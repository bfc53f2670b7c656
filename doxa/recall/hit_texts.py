"""The texts of one recall's hits. What they need is read once, for all the hits together."""

from collections.abc import Sequence

from doxa.core.ids import Kind, is_id
from doxa.queries import claim_text
from doxa.queries.claims import details
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.texts.remarks import SummaryView
from doxa.queries.views import ClaimView
from doxa.recall import hit_summaries, prompt
from doxa.recall.recaller import Recalled

_EVIDENCE_IN_FULL = 20


class HitTexts:
    def __init__(self, snapshot: Snapshot, recalled: Recalled) -> None:
        self._snapshot, self.recalled, self._hits = snapshot, recalled, recalled.hits
        # Not cached_property, which in Python 3.11 would make all requests wait on one lock.
        self._observations: Sequence[ObservationView | None] | None = None
        self._summaries: Sequence[SummaryView] | None = None
        self._in_full: list[str] | None = None

    def observations(self) -> Sequence[ObservationView | None]:
        if self._observations is None:
            self._observations = observations_by_id(self._snapshot, [each.turn and each.id for each in self._hits])
        return self._observations

    def summaries(self) -> Sequence[SummaryView]:
        if self._summaries is None:
            self._summaries = hit_summaries.summaries_of(self.recalled)
        return self._summaries

    def in_full(self) -> list[str]:
        if self._in_full is None:
            claims = iter(_claims_in_full(self._snapshot, [each.claim for each in self._hits if each.claim]))
            texts = []
            for hit, view in zip(self._hits, self.observations(), strict=True):
                if hit.claim:
                    texts.append(next(claims))
                else:
                    texts.append(prompt.observation_in_full(view) if view else "")
            self._in_full = texts
        return self._in_full

    def summary(self, index: int) -> str:
        hit = self._hits[index]
        if hit.claim:
            return prompt.claim_summary(hit.claim)
        view = self.observations()[index]
        span = (hit.best.start or 0, hit.best.end or 0) if hit.best else (0, prompt.SUMMARY_CHARS)
        return prompt.observation_summary(view, span, self.recalled.pool.question.rarity) if view else ""

    def gist(self, index: int) -> str | None:
        view = self.observations()[index]
        return (
            hit_summaries.gist_of(view, self.summaries(), self.recalled.pool.question.rarity.keys()) if view else None
        )

    def block(self, max_tokens: int) -> tuple[str, int]:
        """The text for a prompt, and how many hits it holds."""
        return prompt.block(list(filter(None, map(self._forms, range(len(self._hits))))), max_tokens)

    def _forms(self, index: int) -> list[dict[str, object]]:
        """The ways to write a hit in a prompt, shortest first. A hit that must not reach a model has none."""
        hit, view = self._hits[index], self.observations()[index]
        if (view and view.quarantined) or (hit.claim and prompt.unfit(hit.claim, claim_text.summary(hit.claim))):
            return []
        short: dict[str, object] = {"id": hit.id, "text": self.summary(index)}
        if view and (gist := self.gist(index)):
            short["text"] = min(str(short["text"]), prompt.observation_lead(view) + gist, key=len)
        short |= {"status": hit.claim and hit.claim.status.name, "stale": hit.stale}
        short["now"] = [prompt.claim_summary(each) for each in self.recalled.current()[index][:3]]
        return [short, short | {"text": prompt.observation_lead(view) + view.text}] if view else [short]


def expand(snapshot: Snapshot, id: str) -> str | None:
    """A claim or an observation, in full."""
    if is_id(id, Kind.OBSERVATION):
        (view,) = observations_by_id(snapshot, [id])
        return prompt.observation_in_full(view) if view else None
    found = details.known_claims(snapshot, [id]) if is_id(id, Kind.CLAIM) else {}
    return next(iter(_claims_in_full(snapshot, list(found.values()))), None)


def _claims_in_full(snapshot: Snapshot, claims: list[ClaimView]) -> list[str]:
    evidence = details.evidence(snapshot, claims, _EVIDENCE_IN_FULL, 0) if claims else []
    return [prompt.claim_in_full(*each) for each in zip(claims, evidence, strict=True)]
