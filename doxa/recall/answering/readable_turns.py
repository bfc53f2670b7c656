"""The turns among a recall's candidates that may answer its question, and their sentences."""

from doxa.core.entity_names import USER
from doxa.core.text import fold
from doxa.language.answers.questions import is_about_speaker, names_in, topic_of
from doxa.language.answers.windows import Text, Window, windows_in
from doxa.language.extraction.own_words import MACHINES, by_machine
from doxa.language.words import terms
from doxa.queries.texts.observations import ObservationView
from doxa.recall.candidates import Candidate, CandidatePool, best_first
from doxa.recall.staleness import is_taken_back

TURNS = 24
"""The sentences to read are chosen from this many of the best turns."""


class ReadableTurns:
    def __init__(self, pool: CandidatePool, text: str, speakers: frozenset[str]) -> None:
        """`text` has "I" for the `speakers` that the question names, since that is how they speak of themselves."""
        self._pool, self._question, self._text, self._speakers = pool, pool.question, text, speakers
        self.views: dict[str, ObservationView] = {}

    def best(self) -> list[Candidate]:
        def may_answer(speaker: str | None) -> bool:
            return speaker in self._speakers if self._speakers else speaker not in MACHINES

        turns = (each for each in self._pool.found.values() if each.turn and may_answer(each.turn.speaker))
        return best_first([each for each in turns if not is_taken_back(self._question, each)])

    def windows(self, turns: list[Candidate]) -> list[Window]:
        turns, texts = turns[:TURNS], []
        names, views = names_in(self._text), self._pool.views_of(each.id for each in turns)
        naming = [each for each in views if each and names.intersection(terms(each.text))]
        # Having named a trip or a course, people go on with "I". Of other people, each turn may be about another.
        sessions = {each.session for each in naming if each.session and is_about_speaker(self._text)}
        for turn, view in zip(turns, views, strict=True):
            if view and self._is_theirs(view) and (not names or view in naming or view.session in sessions):
                self.views[view.id] = view
                nearness = max(0, turn.best.cosine) if turn.best else 0
                texts.append(Text(view.id, view.text, view.observed_at, view.session, nearness))
        own = topic_of(self._text)
        rarity = {term: weight for term, weight in self._question.rarity.items() if term in own}
        return windows_in(texts, rarity)

    def _is_theirs(self, view: ObservationView) -> bool:
        """Whether a person said it, and for a question about "I", the person who is meant."""
        if view.quarantined or view.outcome or by_machine(view.speaker, view.metadata):
            return False
        if self._speakers or self._question.request.where.speaker or not is_about_speaker(self._text):
            return True
        role = view.metadata.get("role") if isinstance(view.metadata, dict) else None
        return fold(view.speaker or USER) == USER or role == USER
