"""An answer put together from claims, with no language model."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from doxa.core.belief.position import Verdict
from doxa.core.planner.status import Status
from doxa.core.time import Instant
from doxa.queries import claim_text
from doxa.queries.belief.position import Position, position
from doxa.queries.belief.strength import beliefs
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.views import ClaimView, EntityView
from doxa.recall.chains import Chains
from doxa.recall.question import Question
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
    snapshot, question = recalled.pool.snapshot, recalled.pool.question
    facts = [each.claim for each in recalled.hits if each.claim and not (each.stale and question.about_now)]
    path = Chains(recalled).best() if recalled.hits else []
    if not path:
        text = "No claim answers this."
        if recalled.hits:
            text += " The hits may still bear on it."
        return Answer(text, 0, None, facts[:_FACTS], [], [])

    last = path[-1]
    about = snapshot.now if question.about is None else question.about
    at = min(max(about, last.period.start), last.period.end - 1)
    subject, object = last.ends()
    denied = object.id if object and last.negated else None
    taken = position(snapshot, ClaimFilter(subject.id, last.predicate, denied, last.context), at)
    if taken.held and not any(each.id == last.id for each in taken.held):  # a stronger rival is the answer
        last = path[-1] = taken.held[0]

    text = "; ".join(map(claim_text.sentence, path)) + "."
    rivals = []
    if taken.verdict is Verdict.CONTESTED:
        rivals = [claim for claim, _ in taken.standings if claim.id != last.id and claim.status is Status.DISPUTED]
        against = "".join(f"; against it: {claim_text.sentence(each)}" for each in rivals[:3])
        text += f" This is contested{against}."
    others = _other_answers(last, facts, question.entities, at) if len(path) == 1 and not rivals else []
    if others:
        more = "; and more" if len(others) > _FACTS else ""
        text += f" Also: {'; '.join(map(claim_text.sentence, others[:_FACTS]))}{more}."

    strengths = {claim.id: strength for claim, strength in taken.standings}
    confidence = min([strengths.get(last.id, 0), *(each.strength for each in beliefs(snapshot, path[:-1]))])
    for entity, namesakes in _ambiguous_entities(question, path[0]):
        text += f" Several entities are called {entity.name}, and this is about {entity.id}."
        confidence /= namesakes
    key = list({each.id: each for each in (*path, *taken.held, *others, *facts)}.values())
    return Answer(text, confidence, taken, key[: max(_FACTS, len(path))], rivals, path if len(path) > 1 else [])


def _ambiguous_entities(question: Question, claim: ClaimView) -> Iterator[tuple[EntityView, int]]:
    """Each of the claim's entities whose name in the question could mean several, with their number."""
    if question.request.where.near:
        return
    names = Counter(question.entities.values())
    for entity in claim.ends():
        if entity and entity.id in question.entities:
            namesakes = names[question.entities[entity.id]]
            if namesakes > 1:
                yield entity, namesakes


def _other_answers(best: ClaimView, facts: list[ClaimView], named: Container[str], at: Instant) -> list[ClaimView]:
    """Those that say the same of the entity named at that time, with another at the far end: Acme's other staff."""

    def named_ends(claim: ClaimView) -> list[str | None]:
        return [end.id if end and end.id in named else None for end in (claim.head, claim.tail)]

    def says_the_same(claim: ClaimView) -> bool:
        alike = (claim.property, claim.context, claim.negated) == (best.property, best.context, best.negated)
        return alike and named_ends(claim) == named_ends(best)

    if not any(named_ends(best)):
        return []
    holding = (each for each in facts if each.status in BELIEVED and each.period.start <= at < each.period.end)
    return [each for each in holding if each.id != best.id and says_the_same(each)]
