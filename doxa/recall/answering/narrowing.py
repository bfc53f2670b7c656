"""Which claims can answer a question that has a narrower word than their property: which parent is the mother."""

from collections.abc import Callable, Container, Sequence
from enum import Enum, auto

from doxa.core.properties import Role
from doxa.language.narrow_words import bears_out, is_narrow, said_of
from doxa.queries.claims.details import evidence
from doxa.queries.views import ClaimView
from doxa.recall.answering.answer_kinds import far_end
from doxa.recall.candidates import CandidatePool
from doxa.recall.phrase_similarity import predicate_phrases

_STATEMENTS = 10


class Shown(Enum):
    YES = auto()
    NO = auto()
    UNKNOWN = auto()


class Narrowing:
    def __init__(self, pool: CandidatePool, words: dict[str, str], may_answer: Callable[[ClaimView], bool]) -> None:
        """`words` are those of the question, each with its term."""
        self._pool, self._ontology, self._may_answer = pool, pool.snapshot.ontology, may_answer
        self._narrow = {word: term for word, term in words.items() if is_narrow(term)}
        self._quotes: dict[str, list[str]] = {}
        self._shown: dict[tuple[str, str, bool], Shown] = {}

    def word_among(self, terms: Container[str]) -> str | None:
        return next((word for word, term in self._narrow.items() if term in terms), None)

    def of(self, word: str, claim: ClaimView, backwards: bool) -> Shown:
        """Whether the word is right for the claim's far end. UNKNOWN only if nobody else could be meant.

        Who asks for a wife takes it that there is one, so the only spouse will do unless he was called a husband.
        """
        peers = self._peers(claim, backwards)
        self._read_quotes([claim, *(each for each, _ in peers)])
        if (own := self.of_one(word, claim, backwards)) is not Shown.UNKNOWN:
            return own
        if self._ontology.normal(Role(claim.property, backwards)) in self._ontology.single_valued:
            return Shown.YES
        return Shown.UNKNOWN if all(self.of_one(word, *each) is Shown.NO for each in peers) else Shown.NO

    def of_one(self, word: str, claim: ClaimView, backwards: bool) -> Shown:
        """By the claim's own predicate, far end and quotes."""
        if (key := (word, claim.id, backwards)) not in self._shown:
            self._read_quotes([claim])
            far = far_end(claim, backwards)
            names = predicate_phrases(claim, self._ontology)
            said = " ".join([*names, *(said_of(far, quote) for quote in self._quotes[claim.id]), far])
            self._shown[key] = {True: Shown.YES, False: Shown.NO, None: Shown.UNKNOWN}[bears_out(said, word)]
        return self._shown[key]

    def _peers(self, claim: ClaimView, backwards: bool) -> list[tuple[ClaimView, bool]]:
        """The claims that lead from the same entity by the same relation to someone else, each with its direction."""
        here, far = claim.tail if backwards else claim.head, far_end(claim, backwards)
        ways = (False, True) if self._ontology[claim.property].symmetric else (backwards,)
        found = (each.claim for each in self._pool.found.values() if each.claim)
        alike = (each for each in found if each.property == claim.property and not each.negated)
        return [
            (each, way)
            for each in filter(self._may_answer, alike)
            for way in ways
            if (each.tail if way else each.head) == here and far_end(each, way) != far
        ]

    def _read_quotes(self, claims: Sequence[ClaimView]) -> None:
        if unread := [each for each in claims if each.id not in self._quotes]:
            for claim, statements in zip(unread, evidence(self._pool.snapshot, unread, _STATEMENTS, 0), strict=True):
                self._quotes[claim.id] = [each.quote for each in statements if each.quote and not each.hold]
