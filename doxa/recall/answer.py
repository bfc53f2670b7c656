"""An answer put together from claims, with no language model."""

from collections.abc import Container
from typing import NamedTuple

from doxa.core.belief.position import Verdict
from doxa.core.planner.status import Status
from doxa.core.time import Instant
from doxa.queries import claim_text
from doxa.queries.belief.position import Position, position
from doxa.queries.belief.strength import beliefs
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.views import ClaimView
from doxa.recall.chains import Chains
from doxa.recall.recaller import Recalled

_FACTS = 5


class Answer(NamedTuple):
    text: str
    confidence: float
    position: Position | None
    facts: list[ClaimView]
    conflicts: list[ClaimView]
    path: list[ClaimView]


def answer(recalled: Recalled) -> Answer:
    """It takes a position only on a claim that bears on what is asked, not on any claim about the entity named."""
    pool, question = recalled.pool, recalled.pool.question
    facts = [each.claim for each in recalled.hits if each.claim and not (each.stale and question.about_now)]
    path = Chains(recalled).best() if recalled.hits else []
    if not path:
        text = "No claim answers this." + " The hits may still bear on it." * bool(recalled.hits)
        return Answer(text, 0, None, facts[:_FACTS], [], [])
    last = path[-1]
    about = pool.snapshot.now if question.about is None else question.about
    at = min(max(about, last.period.start), last.period.end - 1)
    subject, object = last.ends()
    denied = object.id if object and last.negated else None
    taken = position(pool.snapshot, ClaimFilter(subject.id, last.predicate, denied, last.context), at)
    strengths = {claim.id: strength for claim, strength in taken.standings}
    standing = next((each for each in taken.held if each.id == last.id), None)
    if not standing and taken.held:
        path[-1] = taken.held[0]
    against = [claim for claim, _ in taken.standings if claim.id != path[-1].id and claim.status is Status.DISPUTED]
    against = against if taken.verdict is Verdict.CONTESTED else []
    text = "; ".join(map(claim_text.sentence, path)) + "."
    if taken.verdict is Verdict.CONTESTED:
        text += (
            " This is contested" + "".join(f"; against it: {claim_text.sentence(each)}" for each in against[:3]) + "."
        )
    others = _as_good(path[0], facts, question.entities, at) if len(path) == 1 and not against else []
    if others:
        text += f" Also: {'; '.join(map(claim_text.sentence, others[:_FACTS]))}{'; and more' * (len(others) > _FACTS)}."
    confidence = min([strengths.get(path[-1].id, 0), *(each.strength for each in beliefs(pool.snapshot, path[:-1]))])
    ends = [end for end in path[0].ends() if end and end.id in question.entities]
    for end in () if question.ask.where.near else ends:
        if (namesakes := list(question.entities.values()).count(question.entities[end.id])) > 1:
            text += f" Several entities are called {end.name}, and this is about {end.id}."
            confidence /= namesakes
    key = list({each.id: each for each in (*path, *taken.held, *others, *facts)}.values())
    return Answer(text, confidence, taken, key[: max(_FACTS, len(path))], against, path if len(path) > 1 else [])


def _as_good(best: ClaimView, facts: list[ClaimView], named: Container[str], at: Instant) -> list[ClaimView]:
    """Those that say the same of the entity named at that time, with another at the far end: Acme's other staff."""

    def asked(claim: ClaimView) -> tuple[object, ...]:
        ends = (end.id if end and end.id in named else None for end in (claim.head, claim.tail))
        return claim.property, claim.context, claim.negated, *ends

    holding = (each for each in facts if each.id != best.id and each.period.start <= at < each.period.end)
    return [each for each in holding if asked(each) == asked(best) and any(asked(each)[3:]) and each.status in BELIEVED]
