"""An answer put together from claims, or from the words that the reader found. No model writes it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from doxa.core.belief.position import Verdict
from doxa.core.planner.status import Status
from doxa.core.time import finite
from doxa.core.timeline import time_filters as times
from doxa.language.answers.questions import is_yes_or_no
from doxa.language.time_mentions import counts_from_when_said
from doxa.language.words import terms
from doxa.queries import claim_text
from doxa.queries.belief.position import Position, position
from doxa.queries.filters import ClaimFilter
from doxa.queries.views import ClaimView, EntityView
from doxa.recall.answering.confidence import confidence_in, stronger_predecessor
from doxa.recall.answering.text_answers import answering_claims
from doxa.recall.candidates import Quotation
from doxa.recall.question import Question
from doxa.recall.recalled import Doubt, Recalled, TextAnswer

_FACTS, _NAMED = 5, 10
_WEAK = 0.9
"""Only with less confidence than this is an answer held against the claim that it has ended."""
_ONLY_THIS = "Doxa knows only this"


class Basis(Enum):
    CLAIMS = "CLAIMS"
    TEXT = "TEXT"


class Answer(NamedTuple):
    text: str
    """Its first sentence is the answer alone."""
    verdict: Verdict | None
    confidence: float
    facts: list[ClaimView]
    basis: Basis | None = None
    position: Position | None = None
    conflicts: Sequence[ClaimView] = ()
    path: Sequence[ClaimView] = ()
    quotation: Quotation | None = None
    earlier: Sequence[Quotation] = ()
    alone: str = ""
    """The answer without what it rests on."""
    grounds: Sequence[ClaimView] = ()


def answer(recalled: Recalled) -> Answer:
    question = recalled.pool.question
    facts = [each.claim for each in recalled.hits if each.claim and not (each.stale and question.about_now)]
    if recalled.text_answer:
        return _from_text(question, recalled.text_answer, recalled.doubt, facts[:_FACTS])
    if doubt := recalled.doubt:
        text = f"That is in doubt. {_said(doubt.by)} {_in_doubt(doubt)}"
        return Answer(
            text, Verdict.CONTESTED, 0, facts[:_FACTS], Basis.TEXT, conflicts=[doubt.claim], quotation=doubt.by
        )
    if question.request.answerable and (path := answering_claims(recalled)):
        return _from_claims(recalled, path, facts)
    text = "Doxa does not know." + (" The hits may still bear on it." if recalled.hits else "")
    return Answer(text, None, 0, facts[:_FACTS])


def _from_text(question: Question, found: TextAnswer, doubt: Doubt | None, facts: list[ClaimView]) -> Answer:
    alone = found.quotation.text
    if question.mention.asks_when and counts_from_when_said(alone):
        alone = f"{alone.rstrip('.,;:!?')}, counted from {_day(found.quotation)}"
    parts = [_as_sentence(alone), _said(found.quotation)]
    if found.earlier:
        parts.append(f"Before that, on {_day(found.earlier[0])}: {_as_sentence(found.earlier[0].text)}")
    if found.later:
        parts.append(f"Since {_day(found.later)}: {_as_sentence(found.later.text)}")
    if doubt:
        parts.append(_in_doubt(doubt))
    return Answer(
        " ".join(parts),
        Verdict.STATED,
        found.confidence,
        facts,
        Basis.TEXT,
        conflicts=[doubt.claim] if doubt else [],
        quotation=found.quotation,
        earlier=found.earlier,
        alone=alone,
    )


def _as_sentence(text: str) -> str:
    return " ".join(text.split()).rstrip(".,;:!?") + "."


def _day(quotation: Quotation) -> str:
    return claim_text.day(quotation.observation.observed_at)[:10]


def _said(quotation: Quotation) -> str:
    speaker = quotation.observation.speaker or quotation.observation.source
    return f"On {_day(quotation)}, {speaker} said: \u201c{' '.join(quotation.sentence.split())}\u201d"


def _in_doubt(doubt: Doubt) -> str:
    return f"That puts an earlier claim in doubt: {_as_sentence(claim_text.sentence(doubt.claim))}"


def _known(question: Question, path: list[ClaimView]) -> tuple[bool, bool]:
    """Whether the question, or the way to the last claim, already gives that claim's subject, and its target."""
    known = {*question.entities, *(end.id for claim in path[:-1] for end in claim.ends() if end)}
    subject, object = path[-1].ends()
    if object:
        return subject.id in known, object.id in known
    return subject.id in known, set(terms(claim_text.target(path[-1]))) <= set(terms(question.request.text))


def _end_asked_for(question: Question, path: list[ClaimView]) -> str:
    subject_is_known, target_is_known = _known(question, path)
    return path[-1].ends()[0].name if target_is_known and not subject_is_known else claim_text.target(path[-1])


def _answer_alone(question: Question, path: list[ClaimView], others: list[ClaimView], unshown: bool) -> str:
    """The end of the last claim, and of its equals, that was not asked about. If both were, a time, or yes or no."""
    last = path[-1]
    subject_is_known, target_is_known = _known(question, path)
    if question.mention.asks_when and target_is_known:
        return _period_of(last)
    if is_yes_or_no(question.request.text):
        if unshown or not (target_is_known and subject_is_known):
            return _ONLY_THIS
        return "No" if last.negated else "Yes"
    if last.negated:
        return f"Not {claim_text.target(last)}"
    names = list(dict.fromkeys(_end_asked_for(question, [*path[:-1], each]) for each in (last, *others)))
    *first, final = names if len(names) <= _NAMED else [*names[:_NAMED], "others"]
    return f"{', '.join(first)} and {final}" if first else final


def _period_of(claim: ClaimView) -> str:
    """ "When" may mean its start or its end, so both are given."""
    bounds = (("from", claim.start()), ("until", claim.period.end))
    known = " ".join(f"{word} {claim_text.day(at)}" for word, at in bounds if finite(at) is not None)
    return known[0].upper() + known[1:] if known else "The time is not known"


def _from_claims(recalled: Recalled, path: list[ClaimView], facts: list[ClaimView]) -> Answer:
    """It takes a position only on a claim that bears on what is asked, not on any claim about the entity named."""
    snapshot, question = recalled.pool.snapshot, recalled.pool.question
    about, match = snapshot.now if question.about is None else question.about, recalled.path_match
    at = min(max(about, path[-1].period.start), path[-1].period.end - 1)
    equals = [each for each in (path[-1], *match.equals) if each is path[-1] or times.at(at).holds(each.period)]
    last, *others = sorted(equals, key=lambda each: each.status is Status.DISPUTED)
    path[-1] = last
    subject, object = last.ends()
    denied = object.id if object and last.negated else None
    taken = position(snapshot, ClaimFilter(subject.id, last.predicate, denied, last.context), at)
    asks_for_subject = _known(question, path) == (False, True)
    if taken.held and all(each.id != last.id for each in taken.held) and not asks_for_subject:
        last = path[-1] = taken.held[0]  # a stronger rival is the answer
    if taken.verdict is Verdict.CONTESTED and not asks_for_subject:
        others = [each for each in others if each.status is not Status.DISPUTED and each.id != last.id]

    alone = _answer_alone(question, path, others, bool(match.unshown))
    text = f"{_as_sentence(alone)} {_as_sentence('; '.join(map(claim_text.sentence, path)))}"
    replaced = (each.claim for each in recalled.hits if each.claim and each.claim.successor == last.id)
    if before := next(replaced, None):
        text += f" Before that: {_as_sentence(claim_text.target(before))}"
    rivals = []
    if taken.verdict is Verdict.CONTESTED:
        rivals = [claim for claim, _ in taken.standings if claim.id != last.id and claim.status is Status.DISPUTED]
        against = "".join(f"; against it: {claim_text.sentence(each)}" for each in rivals[:3])
        text += f" This is contested{against}."
    if others:
        more = "; and more" if len(others) > _FACTS else ""
        text += f" Also: {'; '.join(map(claim_text.sentence, others[:_FACTS]))}{more}."
    if match.unshown:
        text += f" Nothing shows that \u201c{match.unshown}\u201d is the right word."

    is_open = bool(match.unshown) or alone == _ONLY_THIS
    confidence = confidence_in(snapshot, path, others[: _NAMED - 1], at, match.fit, is_open)
    is_weak = taken.verdict is Verdict.HELD and confidence < _WEAK and not (others or asks_for_subject)
    if is_weak and (ended := stronger_predecessor(snapshot, last)):
        news, earlier = (_as_sentence(claim_text.sentence(each)) for each in (last, ended))
        text = f"That is in doubt. Weak evidence says: {news} That has ended a much stronger claim: {earlier}"
        return Answer(text, Verdict.CONTESTED, 0, [last, ended], Basis.CLAIMS, taken, [ended], grounds=[last, ended])
    for entity, namesakes in _ambiguous_entities(question, path[0]):
        text += f" Several entities are called {entity.name}, and this is about {entity.id}."
        confidence /= namesakes
    key = list({each.id: each for each in (*path, *others, *taken.held, *facts)}.values())
    shown = key[: max(_FACTS, len(path))]
    hops = path if len(path) > 1 else []
    grounds = [*path, *others[:_FACTS]]
    return Answer(
        text, taken.verdict, confidence, shown, Basis.CLAIMS, taken, rivals, hops, alone=alone, grounds=grounds
    )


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
