"""How well a candidate's own text matches the question."""

from collections.abc import Iterable
from typing import NamedTuple

from doxa.language.words import terms
from doxa.recall.candidates import Candidate, CandidatePool, Passage
from doxa.recall.signal_weights import Signal, Weights

_SATURATION, _LENGTH = 1.2, 0.5
_SURE = 0.4
"""The nearest passage gets full marks for meaning only if it is at least this near."""
_SPEAKER_TERM = 0.2

TermScores = dict[str, float]


class _ScoredPassage(NamedTuple):
    passage: Passage
    keywords: float
    meaning: float


class TextMatch:
    """BM25 is worked out here, from the space's own counts, so that no other space bears on a score.

    Scores are scaled by the best that the searches by keywords and by meaning found.
    """

    def __init__(self, pool: CandidatePool, weights: Weights) -> None:
        self._question = question = pool.question
        self._uses_keywords, self._uses_meaning = weights[Signal.KEYWORDS] != 0, weights[Signal.MEANING] != 0
        names = {term for name in question.speakers for term in terms(name)}
        self._rarity_in_turns = {
            term: rarity * (_SPEAKER_TERM if term in names else 1) for term, rarity in question.rarity.items()
        }
        self._matched: dict[Passage, TermScores] = {}
        passages = [(each, passage) for each in pool.found.values() for passage in each.passages.values()]
        self.top = max((sum(self.terms_of(*each).values()) for each in passages), default=0) or 1
        self._least = max(pool.least_cosine, 0)
        self.nearest = max((each.cosine for _, each in passages), default=0)
        self._range = max(self.nearest, _SURE, self._least + 0.05) - self._least

    def terms_of(self, candidate: Candidate, passage: Passage) -> TermScores:
        """What each of the question's terms adds. In a turn, a speaker's name is mostly a greeting."""
        if (matched := self._matched.get(passage)) is None:
            rarity = self._rarity_in_turns if candidate.turn else self._question.rarity
            damping = _SATURATION * (1 - _LENGTH + _LENGTH * len(passage.terms) / self._question.statistics.mean_length)
            counts = ((term, passage.terms.count(term)) for term in rarity.keys() & passage.terms)
            matched = {
                term: rarity[term] * count * (_SATURATION + 1) / (count + damping) for term, count in sorted(counts)
            }
            self._matched[passage] = matched
        return matched

    def score(self, candidates: Iterable[Candidate]) -> None:
        """Sets KEYWORDS and MEANING. A long observation goes by its best passage, and of equals by the earliest."""
        for each in candidates:
            if each.best is None and each.passages:
                scored = [self._score_passage(each, passage) for passage in each.passages.values()]
                best = max(scored, key=lambda own: (own.keywords + own.meaning, -(own.passage.start or 0)))
                each.best = best.passage
                each.signals = {Signal.KEYWORDS: best.keywords, Signal.MEANING: best.meaning}

    def _score_passage(self, candidate: Candidate, passage: Passage) -> _ScoredPassage:
        keywords = min(1, sum(self.terms_of(candidate, passage).values()) / self.top)
        meaning = min(1, max(0, (passage.cosine - self._least) / self._range))
        return _ScoredPassage(passage, keywords if self._uses_keywords else 0, meaning if self._uses_meaning else 0)

    def text(self, candidate: Candidate) -> float:
        """The mean of KEYWORDS and MEANING, or the one of them that this recall has."""
        own = candidate.signals.get(Signal.KEYWORDS, 0) + candidate.signals.get(Signal.MEANING, 0)
        return own / (2 if self._uses_keywords and self._uses_meaning and self.nearest else 1)

    def matched(self, candidate: Candidate) -> TermScores:
        return self.terms_of(candidate, candidate.best) if candidate.best and self._uses_keywords else {}
