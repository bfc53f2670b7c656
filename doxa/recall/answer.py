"""An answer put together from claims, with no language model."""

import calendar
from collections.abc import Collection, Iterator
from typing import NamedTuple

from doxa.core.position import Verdict
from doxa.core.status import Status
from doxa.core.words import spoken, terms
from doxa.queries import phrases
from doxa.queries.beliefs import beliefs
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.position import Position, position
from doxa.queries.views import ClaimView
from doxa.recall.candidates import Candidate
from doxa.recall.engine import Recalled
from doxa.recall.matching import NEAR

_HOPS, _BEAM, _FACTS = 4, 4, 5
_AT_ENTITY = 200
_NEAR_ENOUGH, _CLEARLY = 2 * NEAR, 0.08
"""To answer by meaning alone, a claim must be this near, and this much nearer than any of another predicate."""
_VAGUE = frozenset(
    terms(
        "city town country place company firm person name thing kind tell know remember currently now still today use "
        "previously formerly before earlier ever last year month week ago yesterday " + " ".join(calendar.month_name)
    )
)
"""Words of a question that no claim need account for."""


class Answer(NamedTuple):
    text: str
    confidence: float
    position: Position | None
    facts: list[ClaimView]
    conflicts: list[ClaimView]
    path: list[ClaimView]


class _Path(NamedTuple):
    claims: tuple[ClaimView, ...]
    entities: tuple[str, ...]
    covered: frozenset[str]
    """The question's terms that its predicates and entities account for."""
    score: float


def answer(recalled: Recalled) -> Answer:
    """It takes a position only on a claim that bears on what is asked, not on any claim about the entity named."""
    pool, question = recalled.pool, recalled.pool.question
    facts = [each.claim for each in recalled.hits if each.claim and not (each.stale and question.about_now)]
    path = _best_path(recalled) if recalled.hits else []
    if not path:
        text = "No claim answers this." + " The hits may still bear on it." * bool(recalled.hits)
        return Answer(text, 0, None, facts[:_FACTS], [], [])
    last = path[-1]
    at = (
        last.period.end - 1
        if question.about is None
        else min(max(question.about, last.period.start), last.period.end - 1)
    )
    at = min(at, max(pool.snapshot.now, last.period.start)) if question.about is None else at
    taken = position(pool.snapshot, ClaimFilter(last.ends()[0].id, last.predicate, context=last.context), at)
    strengths = {claim.id: strength for claim, strength in taken.standings}
    standing = next((each for each in taken.held if each.id == last.id), None)
    if not standing and taken.held:
        path[-1] = taken.held[0]
    against = [claim for claim, _ in taken.standings if claim.id != path[-1].id and claim.status is Status.DISPUTED]
    against = against if taken.verdict is Verdict.CONTESTED else []
    text = "; ".join(map(phrases.sentence, path)) + "."
    if taken.verdict is Verdict.CONTESTED:
        text += " This is contested" + "".join(f"; against it: {phrases.sentence(each)}" for each in against[:3]) + "."
    confidence = min([strengths.get(path[-1].id, 0), *(each.strength for each in beliefs(pool.snapshot, path[:-1]))])
    key = list({each.id: each for each in (*path, *taken.held, *facts)}.values())
    return Answer(text, confidence, taken, key[: max(_FACTS, len(path))], against, path if len(path) > 1 else [])


def _best_path(recalled: Recalled) -> list[ClaimView]:
    """From an entity named, the chain that accounts for most of the question; of those, the shortest."""
    pool, question = recalled.pool, recalled.pool.question
    names = {term for name in question.entities.values() for term in terms(name)}
    wanted = frozenset(term for term in question.rarity.keys() - names - _VAGUE if not term[0].isdigit())
    frontier = [_Path((), (id,), frozenset(), 0) for id in question.entities]
    best: _Path | None = None
    for _ in range(_HOPS if wanted and pool.claims else 0):
        pool.by_entities({path.entities[-1] for path in frontier}, _AT_ENTITY)
        steps = (each for path in frontier for each in _steps(recalled, path, wanted))
        longer = sorted(steps, key=_merit, reverse=True)
        if longer and len(longer[0].covered) > len(best.covered if best else ()):
            best = longer[0]
        frontier = [path for path in longer if path.entities[-1] and path.covered != wanted][:_BEAM]
        if not frontier or (best and best.covered == wanted):
            break
    if best:
        return list(best.claims) if 2 * len(best.covered) > len(wanted) else []
    first = next((each for each in recalled.hits if each.claim and _in_time(recalled, each.claim)), None)
    if not first or not first.claim:
        return []
    others = (each.best for each in recalled.hits if each.claim and each.claim.property != first.claim.property)
    bar = max(_NEAR_ENOUGH, *(each.cosine + _CLEARLY for each in others if each), 0)
    return [first.claim] if _bears(first, wanted, question.entities, bar) else []


def _bears(hit: Candidate, wanted: frozenset[str], entities: Collection[str], bar: float) -> bool:
    """It has most of the question's terms; or it is about the entity named, and says the same in other words."""
    if not hit.best or not hit.claim:
        return False
    if not entities:
        return 2 * len(wanted.intersection(hit.best.terms)) > len(wanted)
    named = any(end and end.id in entities for end in hit.claim.ends())
    return named and (not wanted or hit.best.cosine >= bar)


def _in_time(recalled: Recalled, claim: ClaimView) -> bool:
    question = recalled.pool.question
    if question.about_now:
        return claim.status in BELIEVED and claim.period.end > recalled.pool.snapshot.now
    period = question.mention.period
    return claim.status in BELIEVED and (not period or claim.period.shared(period) is not None)


def _merit(path: _Path) -> tuple[int, float, str]:
    return len(path.covered), path.score, path.claims[-1].id


def _steps(recalled: Recalled, path: _Path, wanted: frozenset[str]) -> Iterator[_Path]:
    here, ontology = path.entities[-1], recalled.pool.snapshot.ontology
    for each in recalled.pool.found.values():
        claim = each.claim
        if (
            not claim
            or not recalled.spreading.passes(claim)
            or here not in (claim.head.id, claim.tail and claim.tail.id)
        ):
            continue
        if not _in_time(recalled, claim):
            continue
        there = claim.tail if claim.head.id == here else claim.head
        if not there or there.id not in path.entities:
            said = {term for passage in each.passages.values() for term in passage.terms}
            said.update(terms(spoken(claim.property)))
            read = claim.read(claim.head.id != here, ontology)
            yield _Path(
                (*path.claims, read),
                (*path.entities, there.id if there else ""),
                path.covered | wanted & said,
                path.score + each.score,
            )
