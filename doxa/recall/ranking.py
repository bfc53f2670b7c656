"""The steps from a question to hits in order: find candidates, score them, and put what is stale below what holds."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from doxa.core.time import BEGINNING, FOREVER, Instant, Period
from doxa.language.time_mentions import without_times
from doxa.recall import floor
from doxa.recall.candidates import Candidate, CandidatePool, best_first
from doxa.recall.graph_activation import GraphActivation, evidence_links
from doxa.recall.names import named_in_part
from doxa.recall.phrase_similarity import PhraseSimilarity
from doxa.recall.question import READ_CHARS
from doxa.recall.signal_values import TOLD_WITHIN, Scorer
from doxa.recall.signal_weights import Signal, Weights
from doxa.recall.staleness import current_of, mark_stale, without_returned
from doxa.recall.text_match import TextMatch

SHORTLIST = 30
"""How many of the best are reranked."""
_WEIGHED = 20
"""How many of the best are weighed by belief otherwise. Either way, it is at least twice the hits asked for."""
_SOME_RELATION = 0.25
"""A question about "I" passes the floor if a claim about the user has this much RELATION."""
_STALE = 0.8
"""A stale hit keeps no more than this share of its score."""
_STEP = 1e-6
"""The least difference between two scores, which are rounded."""

Reranker = Callable[[Sequence[Candidate], GraphActivation], list[float] | None]


def rank(
    pool: CandidatePool, weights: Weights, similarity: PhraseSimilarity, rerank: Reranker | None
) -> tuple[list[Candidate], GraphActivation]:
    """Gives more candidates than were asked for, the best first."""
    _find_candidates(pool, weights)
    _add_entities_named_in_part(pool)
    question, request = pool.question, pool.question.request
    text_match = TextMatch(pool, weights)
    text_match.score(pool.found.values())
    graph = GraphActivation(pool, text_match)
    has_floor = request.floor and not request.where.paths
    unrelated = has_floor and not question.only_period and not floor.is_related(pool, text_match)
    of_kind = floor.of_kind(pool, kind) if unrelated and (kind := question.kind) else []
    if unrelated and not question.entities and not of_kind:
        return [], graph
    if weights[Signal.GRAPH]:
        graph.run()

    scorer = Scorer(pool, text_match, graph, similarity, weights)
    text_match.score(pool.found.values())
    found = list(pool.found.values())
    if has_floor and question.only_period:
        found = [each for each in found if floor.is_of_period(each, text_match, question.only_period)]
    elif has_floor:
        speakers = question.only_speakers
        asked_for = {*of_kind, *(each for each in found if each.turn and each.turn.speaker in speakers)}
        found = [each for each in found if floor.passes(each, text_match, graph) or each in asked_for]
    scorer.score_relevance(found)
    if unrelated and all(each.signals.get(Signal.RELATION, 0) < _SOME_RELATION for each in found):
        found = of_kind
    if not found:
        return [], graph
    scorer.score_repetition(found)

    shortlist = best_first(found)[: max(SHORTLIST if rerank else _WEIGHED, 2 * request.first)]
    scorer.score_belief(shortlist)
    if rerank and (logits := rerank(shortlist[:SHORTLIST], graph)):
        scorer.score_rerank(shortlist, logits)
    mark_stale(pool, similarity, shortlist)
    if question.about is not None and question.about >= pool.snapshot.now:
        shortlist = _demote_stale(pool, similarity, scorer, shortlist)
    return best_first(without_returned(pool, shortlist)), graph


def _find_candidates(pool: CandidatePool, weights: Weights) -> None:
    request, period = pool.question.request, pool.question.mention.period
    pool.by_text(meaning=bool(weights[Signal.MEANING]), keywords=bool(weights[Signal.KEYWORDS]))
    if period and weights[Signal.TIME] and pool.observations and not request.when:
        pool.by_time(Period(period.start, min(period.end + TOLD_WITHIN, FOREVER)))
    if pool.question.only_period and pool.observations:
        pool.by_period(pool.question.only_period)
    if pool.observations and (speakers := pool.question.only_speakers):
        pool.by_speakers(speakers)
    if request.where.paths:
        pool.by_paths()


def _add_entities_named_in_part(pool: CandidatePool) -> None:
    """If the question names no entity in full, it may name one of the candidates' entities in part."""
    question = pool.question
    if not question.names_entities:
        entities = (entity for each in pool.found.values() if each.claim for entity in each.claim.entities())
        named = named_in_part(without_times(question.request.text[:READ_CHARS]), entities)
        pool.question = question._replace(entities=named | question.entities)


def _demote_stale(
    pool: CandidatePool, similarity: PhraseSimilarity, scorer: Scorer, shortlist: list[Candidate]
) -> list[Candidate]:
    """What holds in place of a stale hit joins the list, if it passes the filters, and ranks above that hit."""
    stale = [each for each in shortlist if each.stale]
    if not stale:
        return shortlist
    replacements, evidence = _find_replacements(pool, stale)
    joining = list({each for own in replacements.values() for each in own} - set(shortlist))
    scorer.score_relevance(joining)
    scorer.score_belief(joining)
    mark_stale(pool, similarity, joining)
    scores_before = {each: each.score for each in (*shortlist, *joining)}

    # The best claim that holds takes over a stale hit's score, and its evidence comes just below it.
    for each in stale:
        holding = sorted((other for other in replacements[each] if not other.stale), key=scores_before.__getitem__)
        claims = [other.id for other in holding if other.claim]
        if claims:
            best = claims[-1]
            holding = [other for other in holding if other.id == best or other.id in evidence[best]]
        for other in holding:
            inherited = scores_before[each] if other.claim else scores_before[each] - _STEP
            other.score = max(other.score, inherited)

    # Each stale hit sinks below all that replace it. The last to end goes first, since it may replace an earlier one.
    for each in sorted((each for each in scores_before if each.stale), key=_end_of, reverse=True):
        ceiling = min((other.score - 2 * _STEP for other in replacements.get(each, ())), default=each.score)
        each.score = min(each.score - abs(each.score) * (1 - _STALE), ceiling)

    for each, before in scores_before.items():
        each.score = round(each.score, 6)
        each.signals[Signal.STALENESS] = round(each.score - before, 6)
    return list(scores_before)


def place_above(newer: Candidate, older: list[Candidate]) -> None:
    """The newer takes over the best of their scores. The older stay just below it, since they still bear on it."""
    before = {each: each.score for each in (newer, *older)}
    newer.score = max(before.values())
    for each in older:
        each.score = round(min(each.score, newer.score - 2 * _STEP), 6)
    for each, score in before.items():
        each.signals[Signal.STALENESS] = round(each.signals.get(Signal.STALENESS, 0) + each.score - score, 6)


def _find_replacements(
    pool: CandidatePool, stale: list[Candidate]
) -> tuple[dict[Candidate, list[Candidate]], dict[str, list[str]]]:
    """For each stale hit: its successor, the claims that hold in its place, and some evidence for those.

    Also gives that evidence by claim, as the ids of observations.
    """
    current = current_of(pool, stale)
    evidence = defaultdict(list)
    for link in evidence_links(pool.snapshot, list({claim.id for own in current for claim in own}), limit=2):
        evidence[link.claim].append(link.observation)
    wanted: dict[Candidate, list[str]] = {}
    for each, claims in zip(stale, current, strict=True):
        wanted[each] = [each.claim.successor] if each.claim and each.claim.successor else []
        if each.removal and each.removal.successor:
            wanted[each].append(each.removal.successor)
        for claim in claims:
            wanted[each] += [claim.id, *evidence[claim.id]]
    pool.by_ids({id for ids in wanted.values() for id in ids})
    found = {each: [pool.found[id] for id in ids if id in pool.found and id != each.id] for each, ids in wanted.items()}
    return found, evidence


def _end_of(each: Candidate) -> Instant:
    """Observations sort as the earliest, so they are placed after every claim that they might have to follow."""
    return each.claim.period.end if each.claim else BEGINNING
