"""Works out the value of each signal for a recall's candidates, and from those their scores.

To add a signal, name it and give it a weight in `signal_weights.py`. Then set it here: in `score_relevance` if every
candidate can have it cheaply, or in `score_belief` if it takes a read, since that sees only the shortlist.
"""

from collections import Counter, defaultdict
from math import exp, log1p

from doxa.core.planner.status import Status
from doxa.core.time import BEGINNING, DAY, Instant
from doxa.core.timeline import time_filters as times
from doxa.language.words import terms
from doxa.queries.belief.strength import beliefs
from doxa.queries.texts.remarks import CENTRALITY, tuned
from doxa.queries.views import ClaimView
from doxa.recall.candidates import Candidate, CandidatePool, best_first
from doxa.recall.cypher_files import cypher
from doxa.recall.graph_activation import GraphActivation, combined_activation
from doxa.recall.phrase_similarity import PhraseSimilarity, predicate_phrases
from doxa.recall.question import BY_NAME
from doxa.recall.signal_weights import Signal, Weights
from doxa.recall.text_match import TextMatch
from doxa.recall.use import use_of

TOLD_WITHIN, _FORETOLD_WITHIN = 7 * DAY, 2 * DAY
"""About how long after an event people still tell of it, and how long before it they begin to."""
_RECENCY_HALF_LIFE = 30 * DAY
_FULL_TERMS = 40
"""An observation with this many terms has full SUBSTANCE."""
_REPEATS = 5
"""A turn has full REPETITION if this many of its session rank above it."""
_CONTEXT = {-1: 1, -2: 0.7, 1: 0.7}
"""How much a term counts in a nearby turn, by how many places later that turn is."""
_TELLS_TIME = 0.45
"""The TIME of a candidate that suits the question only loosely, as one with any date suits "When ...?"."""
_ANY_RELATION = 0.2
"""Most predicates are about this near to any question."""
_CLEAR_RELATION = 0.25
"""A claim with this much RELATION is of the kind that the question asks for."""
_STATUS = {Status.CANONICAL: 1, Status.SUPPORTED: 0.75, Status.PROVISIONAL: 0.5, Status.DISPUTED: 0.25}
_OBSERVED = {Signal.STATUS: 0.5, Signal.STRENGTH: 0.5}
"""An observation counts as a claim that one source of default trust has stated."""


class Scorer:
    """Each `score_...` method sets some signals of the candidates, and brings their scores up to date."""

    def __init__(
        self,
        pool: CandidatePool,
        text_match: TextMatch,
        graph: GraphActivation,
        similarity: PhraseSimilarity,
        weights: Weights,
    ) -> None:
        self._pool, self._text_match, self._graph, self._weights = pool, text_match, graph, weights
        self._question, self._similarity = pool.question, similarity

    def score_relevance(self, candidates: list[Candidate]) -> None:
        question, text = self._question, self._text_match.text
        self._text_match.score(candidates)
        sessions = self._best_of_sessions()
        contexts = [self._context(each) for each in candidates]
        asked_tags = self._tags_in_question(candidates)
        widest = max([self._text_match.top, *contexts])
        latest = min(max(map(_time_of, self._pool.found.values()), default=0), self._pool.snapshot.now)
        for each, context in zip(candidates, contexts, strict=True):
            claim, turn = each.claim, each.turn
            each.signals |= {
                Signal.CONTEXT: context / widest,
                Signal.GRAPH: combined_activation(self._graph.paths.get(each.id, ())),
                Signal.SESSION: sessions[turn.session] if turn and turn.session else text(each),
                Signal.TIME: self._time_of_claim(claim) if claim else self._time_of_turn(each),
                Signal.RECENCY: 0.5 ** (abs(latest - _time_of(each)) / _RECENCY_HALF_LIFE),
            }
            if claim:
                named = any(entity.id in question.entities for entity in claim.entities())
                each.signals |= {Signal.NAMED: BY_NAME if named else 0, Signal.SUBSTANCE: 1}
            elif turn:
                length = len(each.best.terms) if each.best else 0
                each.signals |= _OBSERVED | {
                    Signal.NAMED: question.naming(turn.speaker),
                    Signal.TAGS: not asked_tags.isdisjoint(turn.tags),
                    Signal.SUBSTANCE: min(1, log1p(length) / log1p(_FULL_TERMS)),
                }
        self._set_relation(candidates)
        if any(each.turn for each in self._pool.found.values()):
            _discount_what_is_only_named(candidates)
        self._set_agent(candidates)
        self._add_up(candidates)

    def score_repetition(self, candidates: list[Candidate]) -> None:
        """A turn loses a little for each better one of its session, so that one session does not fill the answer."""
        better = Counter[str]()
        turns = best_first([each for each in candidates if each.turn])
        for each in turns:
            if each.turn and each.turn.session:
                each.signals[Signal.REPETITION] = min(1, better[each.turn.session] / _REPEATS)
                better[each.turn.session] += 1
        self._add_up(turns)

    def score_belief(self, candidates: list[Candidate]) -> None:
        snapshot = self._pool.snapshot
        claims = {each: each.claim for each in candidates if each.claim}
        for (each, claim), belief in zip(claims.items(), beliefs(snapshot, list(claims.values())), strict=True):
            status = _STATUS.get(claim.status, 0)
            each.signals |= {Signal.STATUS: status, Signal.STRENGTH: belief.strength, Signal.TENSION: belief.tension}
        if candidates and self._weights[Signal.SALIENCE]:
            central = tuned(snapshot, CENTRALITY) if "tunings" in self._question.statistics.features else {}
            used = use_of(snapshot, [(each.id, each.claim) for each in candidates], central, self._question.hash)
            for each in candidates:
                each.signals[Signal.SALIENCE] = used[each.id].salience(snapshot.now)
        self._add_up(candidates)

    def score_rerank(self, candidates: list[Candidate], logits: list[float]) -> None:
        """The reranker's logits are for the first of the candidates. They are scaled to run from 0 to 1."""
        low, high = min(logits), max(logits)
        for each, logit in zip(candidates, logits, strict=False):
            each.signals[Signal.RERANK] = (logit - low) / (high - low or 1)
        self._add_up(candidates)

    def _add_up(self, candidates: list[Candidate]) -> None:
        weights = self._weights
        for each in candidates:
            each.score = round(sum(weights[signal] * value for signal, value in each.signals.items()), 6)

    def _best_of_sessions(self) -> dict[str, float]:
        """For each session, how well the text of its best turn matches."""
        best: dict[str, float] = defaultdict(float)
        for each in self._pool.found.values():
            if each.turn and each.turn.session:
                best[each.turn.session] = max(best[each.turn.session], self._text_match.text(each))
        return best

    def _context(self, each: Candidate) -> float:
        """The sum over the question's terms, each at its best in the candidate or in the turns around it."""
        found = dict(self._text_match.matched(each))
        for offset, id in self._graph.nearby_turns.get(each.id, {}).items():
            if offset in _CONTEXT and (other := self._pool.found.get(id)):
                for term, score in self._text_match.matched(other).items():
                    found[term] = max(found.get(term, 0), _CONTEXT[offset] * score)
        return sum(sorted(found.values()))

    def _tags_in_question(self, candidates: list[Candidate]) -> set[str]:
        """Those of the candidates' tags whose terms are all in the question."""
        tags = {tag for each in candidates if each.turn for tag in each.turn.tags}
        tag_terms = {tag: set(terms(tag)) for tag in tags}
        return {tag for tag, own in tag_terms.items() if own and own <= self._question.rarity.keys()}

    def _time_of_claim(self, claim: ClaimView) -> float:
        question, now = self._question, self._pool.snapshot.now
        if question.mention.period:
            return times.during(question.mention.period).holds(claim.period)
        if question.about_now and question.request.when:
            suits = times.at(now).holds(claim.period)
        elif question.mention.past and question.about is None:
            suits = claim.period.end <= now
        else:
            suits = question.mention.asks_when and claim.start() != BEGINNING
        return _TELLS_TIME if suits else 0

    def _time_of_turn(self, each: Candidate) -> float:
        """People tell of things for some days afterwards, so a turn soon after the period still fits."""
        mention = self._question.mention
        fit = _TELLS_TIME if mention.asks_when and each.best and each.best.tells_time else 0
        if not (mention.period and each.turn):
            return fit
        late = max(0, each.turn.observed_at - mention.period.end)
        early = max(0, mention.period.start - each.turn.observed_at)
        return max(fit, exp(-late / TOLD_WITHIN - early / _FORETOLD_WITHIN))

    def _set_relation(self, candidates: list[Candidate]) -> None:
        """Claims about one entity all sound much alike. With the name left out, their predicates tell them apart."""
        if not (self._question.entities and self._weights[Signal.RELATION]):
            return
        ontology, asking = self._pool.snapshot.ontology, self._question.asking()
        reach = {each: 1 if each.signals[Signal.NAMED] else each.signals[Signal.GRAPH] for each in candidates}
        phrases = {each: predicate_phrases(each.claim, ontology) for each in candidates if each.claim and reach[each]}
        near = self._similarity.between([asking], {phrase for own in phrases.values() for phrase in own})
        for each, own in phrases.items():
            nearest = max(near[asking, phrase] for phrase in own)
            each.signals[Signal.RELATION] = reach[each] * max(0, (nearest - _ANY_RELATION) / (1 - _ANY_RELATION))

    def _set_agent(self, candidates: list[Candidate]) -> None:
        agent = self._question.request.favoured
        if agent and candidates:
            (row,) = self._pool.snapshot.run(cypher("of_agent"), ids=[each.id for each in candidates], agent=agent)
            for id in row["ids"]:
                self._pool.found[id].signals[Signal.AGENT] = 1


def _discount_what_is_only_named(candidates: list[Candidate]) -> None:
    """Every claim about a named person is fully activated, and would crowd out the turns that answer the question.

    So a claim keeps its GRAPH and SUBSTANCE only as far as its words or its predicate bear on what is asked.
    """
    for signals in (each.signals for each in candidates if each.claim):
        bearing = min(1, max(signals[Signal.CONTEXT], signals.get(Signal.RELATION, 0) / _CLEAR_RELATION))
        signals[Signal.GRAPH] *= bearing
        signals[Signal.SUBSTANCE] *= bearing


def _time_of(each: Candidate) -> Instant:
    if each.turn:
        return each.turn.observed_at
    return max(each.claim.period.start, BEGINNING) if each.claim else BEGINNING
