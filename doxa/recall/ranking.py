"""From a question to hits in order: find, spread, score, weigh belief, and put what is stale below what holds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import exp, log1p

from doxa.core.planner.status import Status
from doxa.core.time import BEGINNING, DAY, FOREVER, Instant, Period
from doxa.core.timeline import time_filters as times
from doxa.language.time_mentions import without_times
from doxa.language.words import terms
from doxa.queries.belief.strength import beliefs
from doxa.queries.texts.remarks import CENTRALITY, tuned
from doxa.recall.candidates import Candidate, Pool
from doxa.recall.files import cypher
from doxa.recall.likeness import Likeness, wordings
from doxa.recall.matching import Matching
from doxa.recall.names import named_in_part
from doxa.recall.profiles import Signal, Weights
from doxa.recall.question import BY_NAME, READ_CHARS
from doxa.recall.spreading import Spreading, combine
from doxa.recall.staleness import current_of, mark_stale
from doxa.recall.use import use_of

SHORTLIST = 30
"""How many of the best are reranked."""
_WEIGHED = 20
"""How many of the best are weighed by belief otherwise. Either way, it is at least twice the hits asked for."""
_FAINT = 0.15
"""A candidate with no keyword and no path must be at least this near in meaning."""
_TOLD_WITHIN, _FORETOLD_WITHIN = 7 * DAY, 2 * DAY
_HALF_RECENCY = 30 * DAY
_FULL_TERMS = 40
_REPEATS = 5
_CONTEXT = {-1: 1, -2: 0.7, 1: 0.7}
_TELLS_TIME = 0.45
_ANY_RELATION = 0.2
"""Most predicates are about this near to any question."""
_SOME_RELATION = 0.25
"""A question about "I" passes the floor if a claim about the user has this much RELATION."""
_STALE, _STEP = 0.8, 1e-6
_STATUS = {Status.CANONICAL: 1, Status.SUPPORTED: 0.75, Status.PROVISIONAL: 0.5, Status.DISPUTED: 0.25}
_OBSERVED = {Signal.STATUS: 0.5, Signal.STRENGTH: 0.5}
"""An observation counts as a claim that one source of default trust has stated."""

Reranker = Callable[[Sequence[Candidate], Spreading], list[float] | None]


def rank(
    pool: Pool, weights: Weights, likeness: Likeness, rerank: Reranker | None
) -> tuple[list[Candidate], Spreading]:
    question, ask = pool.question, pool.question.ask
    pool.by_text(bool(weights[Signal.MEANING]), bool(weights[Signal.KEYWORDS]))
    if (period := question.mention.period) and weights[Signal.TIME] and pool.observations and not ask.when:
        pool.by_time(Period(period.start, min(period.end + _TOLD_WITHIN, FOREVER)))
    if ask.where.paths:
        pool.by_paths()
    floor = ask.floor and not ask.where.paths
    if not question.names_entities:
        ends = (end for each in pool.found.values() if each.claim for end in each.claim.ends() if end)
        named = named_in_part(without_times(ask.text[:READ_CHARS]), ends)
        pool.question = question._replace(entities=named | question.entities)
    matching = Matching(pool, weights)
    matching.score(pool.found.values())
    spreading = Spreading(pool, matching)
    unrelated = floor and not matching.related(pool)
    if unrelated and not pool.question.entities:
        return [], spreading
    if weights[Signal.GRAPH]:
        spreading.run()
    scoring = _Scoring(pool, matching, spreading, likeness, weights)
    found = [each for each in pool.found.values() if not floor or scoring.relevant(each)]
    scoring.relevance(found)
    if unrelated and all(each.signals.get(Signal.RELATION, 0) < _SOME_RELATION for each in found):
        return [], spreading
    scoring.repetition(found)
    shortlist = _in_order(found)[: max(SHORTLIST if rerank else _WEIGHED, 2 * ask.first)]
    scoring.belief(shortlist)
    if rerank and (logits := rerank(shortlist[:SHORTLIST], spreading)):
        low, high = min(logits), max(logits)
        for each, logit in zip(shortlist, logits, strict=False):
            each.signals[Signal.RERANK] = (logit - low) / (high - low or 1)
        scoring.total(shortlist)
    mark_stale(pool.snapshot, shortlist)
    if question.about_now:
        shortlist = scoring.below_what_holds(shortlist)
    return _in_order(shortlist)[: ask.first], spreading


def _in_order(candidates: list[Candidate]) -> list[Candidate]:
    """Of equals, claims come before observations and the newer first."""
    return sorted(candidates, key=lambda each: (each.score, each.claim is not None, each.id), reverse=True)


class _Scoring:
    def __init__(
        self, pool: Pool, matching: Matching, spreading: Spreading, likeness: Likeness, weights: Weights
    ) -> None:
        self._pool, self._matching, self._spreading, self._weights = pool, matching, spreading, weights
        self._question, self._likeness = pool.question, likeness

    def relevant(self, each: Candidate) -> bool:
        near = each.best is not None and each.best.cosine >= _FAINT
        return near or bool(self._matching.matched(each)) or any(self._spreading.paths.get(each.id, ()))

    def relevance(self, candidates: list[Candidate]) -> None:
        question, text = self._question, self._matching.text
        sessions: dict[str | None, float] = defaultdict(float)
        for each in self._pool.found.values():
            if each.turn and each.turn.session:
                sessions[each.turn.session] = max(sessions[each.turn.session], text(each))
        contexts = [self._context(each) for each in candidates]
        widest = max(self._matching.top, max(contexts, default=0))
        latest = max(map(_time_of, self._pool.found.values()), default=0)
        latest = min(latest, self._pool.snapshot.now)
        for each, context in zip(candidates, contexts, strict=True):
            claim, turn = each.claim, each.turn
            each.signals |= {
                Signal.CONTEXT: context / widest,
                Signal.GRAPH: combine(self._spreading.paths.get(each.id, ())),
                Signal.SESSION: sessions[turn.session] if turn and turn.session else text(each),
                Signal.TIME: self._time(each),
                Signal.RECENCY: 0.5 ** (abs(latest - _time_of(each)) / _HALF_RECENCY),
            }
            if claim:
                named = any(end and end.id in question.entities for end in (claim.head, claim.tail))
                each.signals |= {Signal.NAMED: BY_NAME * named, Signal.SUBSTANCE: 1}
            elif turn:
                each.signals |= _OBSERVED | {
                    Signal.NAMED: question.naming(turn.speaker),
                    Signal.TAGS: any(
                        0 < len(own := set(terms(tag))) == len(own & question.rarity.keys()) for tag in turn.tags
                    ),
                    Signal.SUBSTANCE: min(1, log1p(len(each.best.terms) if each.best else 0) / log1p(_FULL_TERMS)),
                }
        if question.entities and self._weights[Signal.RELATION]:
            self._relation(candidates)
        if (agent := question.ask.favoured) and candidates:
            ids = [each.id for each in candidates]
            for id in self._pool.snapshot.run(cypher("of_agent"), ids=ids, agent=agent)[0][0]:
                self._pool.found[id].signals[Signal.AGENT] = 1
        self.total(candidates)

    def _relation(self, candidates: list[Candidate]) -> None:
        """Claims about one entity all sound much alike. With the name left out, their predicates tell them apart."""
        ontology, asking = self._pool.snapshot.ontology, self._question.asking()
        reach = {each: 1 if each.signals[Signal.NAMED] else each.signals[Signal.GRAPH] for each in candidates}
        phrases = {each: wordings(each.claim, ontology) for each in candidates if each.claim and reach[each]}
        near = self._likeness.between([asking], {phrase for own in phrases.values() for phrase in own})
        for each, own in phrases.items():
            nearest = max(near[asking, phrase] for phrase in own)
            each.signals[Signal.RELATION] = reach[each] * max(0, (nearest - _ANY_RELATION) / (1 - _ANY_RELATION))

    def _context(self, each: Candidate) -> float:
        """The question's terms, wherever they stand best in it or the turns around it."""
        found = dict(self._matching.matched(each))
        for offset, id in self._spreading.around.get(each.id, {}).items():
            if offset in _CONTEXT and (other := self._pool.found.get(id)):
                for term, score in self._matching.matched(other).items():
                    found[term] = max(found.get(term, 0), _CONTEXT[offset] * score)
        return sum(sorted(found.values()))

    def _time(self, each: Candidate) -> float:
        """People tell of things for some days afterwards, so a turn soon after the period still fits."""
        period, past, asks_when = self._question.mention
        if claim := each.claim:
            if period:
                return times.during(period).holds(claim.period)
            if self._question.about_now and self._question.ask.when:
                return _TELLS_TIME * times.at(self._pool.snapshot.now).holds(claim.period)
            if past and self._question.about is None:
                return _TELLS_TIME * (claim.period.end <= self._pool.snapshot.now)
            return _TELLS_TIME * (asks_when and claim.start() != BEGINNING)
        fit = _TELLS_TIME * (asks_when and each.best is not None and each.best.tells_time)
        if period and each.turn:
            late, early = each.turn.observed_at - period.end, period.start - each.turn.observed_at
            return max(fit, exp(-max(0, late) / _TOLD_WITHIN - max(0, early) / _FORETOLD_WITHIN))
        return fit

    def repetition(self, candidates: list[Candidate]) -> None:
        """Each turn gives a little way for each better one of its session, so that other sessions get a look in."""
        better, turns = (
            Counter[str | None](),
            _in_order([each for each in candidates if each.turn and each.turn.session]),
        )
        for each in turns:
            session = each.turn.session if each.turn else None
            each.signals[Signal.REPETITION] = min(1, better[session] / _REPEATS)
            better[session] += 1
        self.total(turns)

    def belief(self, candidates: list[Candidate]) -> None:
        snapshot, claims = self._pool.snapshot, [(each, each.claim) for each in candidates if each.claim]
        for (each, claim), belief in zip(claims, beliefs(snapshot, [claim for _, claim in claims]), strict=True):
            status = _STATUS.get(claim.status, 0)
            each.signals |= {Signal.STATUS: status, Signal.STRENGTH: belief.strength, Signal.TENSION: belief.tension}
        if candidates and self._weights[Signal.SALIENCE]:
            central = tuned(snapshot, CENTRALITY) if "tunings" in self._question.survey.features else {}
            used = use_of(snapshot, [(each.id, each.claim) for each in candidates], central, self._question.hash)
            for each in candidates:
                each.signals[Signal.SALIENCE] = used[each.id].salience(snapshot.now)
        self.total(candidates)

    def total(self, candidates: list[Candidate]) -> None:
        weights = self._weights
        for each in candidates:
            each.score = round(sum(weights[signal] * value for signal, value in each.signals.items()), 6)

    def below_what_holds(self, shortlist: list[Candidate]) -> list[Candidate]:
        """What holds in place of a stale hit joins the list, if it passes the filters. The best takes its score."""
        pool = self._pool
        if not (stale := [each for each in shortlist if each.stale]):
            return shortlist
        instead = dict(zip(stale, current_of(pool, stale), strict=True))
        current = list({claim.id for own in instead.values() for claim in own})
        said = defaultdict(list)
        for claim, observation in pool.snapshot.run(cypher("evidence_links"), ids=current, limit=2) if current else ():
            said[claim].append(observation)
        above = {
            each: [
                *filter(None, [each.claim and each.claim.successor]),
                *(id for own in instead[each] for id in (own.id, *said[own.id])),
            ]
            for each in stale
        }
        pool.by_ids({id for ids in above.values() for id in ids})
        joining = list({pool.found[id] for ids in above.values() for id in ids if id in pool.found} - set(shortlist))
        self._matching.score(joining)
        self.relevance(joining)
        self.belief(joining)
        mark_stale(pool.snapshot, joining)
        own = {each: each.score for each in (*shortlist, *joining)}
        heirs = {
            each: [pool.found[id] for id in ids if id in pool.found and id != each.id] for each, ids in above.items()
        }
        for each in stale:
            holding = sorted((heir for heir in heirs[each] if not heir.stale), key=own.__getitem__)
            best = next((heir.id for heir in reversed(holding) if heir.claim), None)
            for heir in (heir for heir in holding if not best or heir.id in (best, *said[best])):
                heir.score = max(heir.score, own[each] - _STEP * (heir.claim is None))
        for each in sorted((each for each in own if each.stale), key=_end_of, reverse=True):
            ceiling = min((heir.score - 2 * _STEP for heir in heirs.get(each, ())), default=each.score)
            each.score = min(each.score - abs(each.score) * (1 - _STALE), ceiling)
        for each, score in own.items():
            each.score = round(each.score, 6)
            each.signals[Signal.STALENESS] = round(each.score - score, 6)
        return list(own)


def _time_of(each: Candidate) -> Instant:
    return each.turn.observed_at if each.turn else max(each.claim.period.start, BEGINNING) if each.claim else BEGINNING


def _end_of(each: Candidate) -> Instant:
    """Observations sort as the earliest, so they are placed after every claim that they might have to follow."""
    return each.claim.period.end if each.claim else BEGINNING
