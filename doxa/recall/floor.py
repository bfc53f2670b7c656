"""The relevance floor: whether a space has anything about a question, and which candidates that is."""

import re
from collections.abc import Iterable, Mapping
from statistics import median_low

from doxa.core.entity_names import USER
from doxa.core.time import BEGINNING, Period
from doxa.ingest.extraction.lexicon import english_tags
from doxa.language.overviews import overview_topic
from doxa.language.statement_kinds import StatementKind
from doxa.language.words import terms
from doxa.recall.candidates import Candidate, CandidatePool
from doxa.recall.graph_activation import GraphActivation
from doxa.recall.signal_values import TOLD_WITHIN
from doxa.recall.text_match import TextMatch

_NEAR, _TERMS_ADD = 0.33, 0.25
"""A question is about something in the space if a passage is this near in meaning, less this much for all its terms."""
_COVERED, _COVERED_IN_LETTERS = 0.6, 0.4
"""It also is if a passage holds this share of its terms: by rarity, and in another language by length too."""
_FAINT = 0.15
"""A candidate with no keyword and no path must be at least this near in meaning."""
_OF_KIND = 0.2
"""A statement is seldom much nearer than this to the name of its kind, or of a topic such as "my job"."""
_BACKGROUND_PASSAGES, _NO_BACKGROUND = 20, 0.1
_YEAR = re.compile(r"\d{4}")


def is_related(pool: CandidatePool, text_match: TextMatch) -> bool:
    """Whether the space has anything about the question. While vectors are missing, one keyword is enough."""
    question, nearest = pool.question, text_match.nearest
    if question.entities and (question.names_entities or question.bare):
        return True
    if any(name in question.request.text.casefold() for name in question.speakers):
        return True
    if nearest >= _OF_KIND and overview_topic(question.request.text) and USER in question.speakers:
        return True
    weights, enough = question.rarity, _COVERED
    if (background := _background(pool)) > _NO_BACKGROUND and not _is_english(question.words):
        # Only English stop words are known. Those of any language are short, and frequent in the space.
        weights, enough = {term: rarity * len(term) for term, rarity in weights.items()}, _COVERED_IN_LETTERS
        nearest = (nearest - background) / max(1 - background, 1e-6)
    parts = [{term: weights[term] for term in terms(part) if term in weights} for part in question.outer_sentences()]
    covered = max(_covered(pool, text_match, each) for each in (weights, *parts))
    if nearest + _TERMS_ADD * covered >= _NEAR:
        return True
    return covered >= enough if pool.complete else covered > 0


def _covered(pool: CandidatePool, text_match: TextMatch, weights: Mapping[str, float]) -> float:
    """The greatest share of these terms that one candidate has."""
    held = (sum(weights.get(term, 0) for term in text_match.matched(each)) for each in pool.found.values())
    return max(held, default=0) / (sum(weights.values()) or 1)


def _background(pool: CandidatePool) -> float:
    """How near the question is to the passages that come after the nearest.

    A model finds all text alike in a language that it does not know, so only what stands out from this counts there.
    In English it would instead refuse a question in a space that is all about its topic.
    """
    cosines = sorted(
        (passage.cosine for each in pool.found.values() for passage in each.passages.values()), reverse=True
    )
    return median_low(cosines[1:_BACKGROUND_PASSAGES] or [0])


def _is_english(words: Iterable[str]) -> bool:
    """Whether at least half of their letters are in English words."""
    known = english_tags()
    return sum(len(word) if word in known else -len(word) for word in words if word.isalpha()) >= 0


def passes(candidate: Candidate, text_match: TextMatch, graph: GraphActivation) -> bool:
    near = candidate.best is not None and candidate.best.cosine >= _FAINT
    return near or bool(text_match.matched(candidate)) or any(graph.paths.get(candidate.id, ()))


def of_kind(pool: CandidatePool, kind: StatementKind) -> list[Candidate]:
    """Searches for statements that have a cue of the kind. Gives those, and the ones that are near enough without."""
    pool.by_terms(kind.cues)

    def fits(cosine: float, own: list[str]) -> bool:
        cued = not kind.cues.isdisjoint(own)
        return cosine >= _OF_KIND or (cued and (cosine >= _FAINT or not kind.narrowed))

    return [each for each in pool.found.values() if any(fits(own.cosine, own.terms) for own in each.passages.values())]


def is_of_period(candidate: Candidate, text_match: TextMatch, period: Period) -> bool:
    """A claim that began or ended then; or what was observed then, names that year, or told of it soon after."""
    if candidate.claim:
        return any(period.start <= edge < period.end for edge in candidate.claim.period if edge != BEGINNING)
    if not (candidate.turn and candidate.best):
        return False
    matched, observed_at = text_match.matched(candidate), candidate.turn.observed_at
    told_of = bool(matched) and candidate.best.tells_time
    soon_enough = period.start <= observed_at < period.end + told_of * TOLD_WITHIN
    return soon_enough or any(map(_YEAR.fullmatch, matched))
