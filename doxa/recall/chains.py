"""The claim that a question asks for, or the chain of claims that leads to it from an entity that it names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doxa.core.entity_names import USER
from doxa.core.text import fold
from doxa.core.timeline import time_filters as times
from doxa.language.words import STOP_WORDS, stem, terms, words
from doxa.queries.claims.details import neighbours
from doxa.queries.filters import BELIEVED
from doxa.queries.views import ClaimView
from doxa.recall.candidates import Candidate
from doxa.recall.names import SOMEONE
from doxa.recall.phrase_similarity import predicate_phrases
from doxa.recall.recaller import Recalled

_HOPS, _BEAM = 5, 6
_AT_ENTITY = 200
_SAME_WORD = 0.68
"""Words this near count as one: "founder" and "founded", "wife" and "spouse"."""
_SAME_RELATION, _LIKE_RELATION = 0.47, 0.4
"""How near the question must be to a predicate that has none of its words, and to one that has some."""
_REWORDED = 2
"""More of the question's terms than this are not one predicate in other words."""
_POSSESSED = 0.35
"""How near to a predicate the word after "'s" must be, or a question that names both ends of a claim."""
_POSSESSIVE = re.compile(rf"(?P<of>(?<!name )of )?{SOMEONE}['\u2019]s (?P<word>\w+)(?P<owns>['\u2019]s)?")
_CAPITALISED = re.compile(r"(?<=\w )[A-Z]\w+")
_THING = re.compile(r"(?<!which )(?<!what )\b(company|firm|city|town|country|place|person)\b")
_AUXILIARY = "(?:is|are|was|were|do|does|did|has|have|had|can)"
_WHO_DOES = re.compile(
    rf"(who|what|which \w+)( else)? (?!{_AUXILIARY}\b|.* {_AUXILIARY} {SOMEONE})(?P<verb>\w+) .*{SOMEONE}"
)
"""Not "What hobbies does Ada have?", whose second word is no verb."""
_BEFORE_OR_AFTER = re.compile(r"\b(before|after) \w")
_DENYING = re.compile(r"\b(not|never)\b|n['\u2019]t\b")
_MOST_WORDS, _MOST_PREDICATES = 30, 100
_VAGUE = frozenset(
    terms(
        f"{SOMEONE} city town country place company firm person name thing kind tell know remember use current new old "
        "main favourite favorite previous previously former formerly before earlier ever last year month week"
    )
)
"""Words of a question that no claim need account for."""


class _Chain(NamedTuple):
    claims: tuple[ClaimView, ...]
    entities: tuple[str, ...]
    covered: frozenset[str]
    """The question's terms that its predicates and entities account for."""
    forwards: int
    score: float
    leaps: int = 0
    """How many of its claims have none of the question's words."""

    def merit(self) -> tuple[int, int, float, str]:
        return len(self.covered), self.forwards, self.score, self.claims[-1].id


class Chains:
    def __init__(self, recalled: Recalled) -> None:
        self._recalled, self._pool, self._similarity = recalled, recalled.pool, recalled.similarity
        self._question, self._ontology = self._pool.question, self._pool.snapshot.ontology
        self._asking = self._question.asking()
        said = [word for word in words(self._asking) if word not in STOP_WORDS and stem(word) not in _VAGUE]
        self._words = {word: stem(word) for word in said[:_MOST_WORDS]}
        self._wanted = frozenset(self._words.values())
        self._terms_by_phrase: dict[str, set[str]] = {}
        """The question's terms that each wording of a predicate stands for."""

    def best(self) -> list[ClaimView]:
        """Empty unless it bears on what is asked: not any claim about the entity named will do."""
        if self._question.mention.unread or self._question.only_period:
            return []
        hits = [each for each in self._recalled.hits if each.claim and self._in_time(each.claim)]
        if not self._question.entities:
            return self._from_best_hit(hits[0]) if hits else []
        chain = self._search()
        before_or_after = self._question.mention.past and _BEFORE_OR_AFTER.search(self._asking)
        if before_or_after:
            between = self._claim_between_entities()
            return self._neighbour_in_time(between) if between else []
        several_hops = chain is not None and len(chain.claims) > 1
        if not several_hops and (between := self._claim_between_entities()):
            return [between]
        if _DENYING.search(self._asking):
            return []
        if chain and self._covers_most(chain.covered) and self._fits_possessive(chain):
            return list(chain.claims)
        return self._in_other_words(hits)

    def _from_best_hit(self, hit: Candidate) -> list[ClaimView]:
        """For a question that names no entity."""
        covered = self._covered(hit)
        answers_it = self._covers_most(covered) and not self._unexplained_names(covered)
        return [hit.claim] if hit.claim and answers_it else []

    def _in_other_words(self, hits: list[Candidate]) -> list[ClaimView]:
        """The best hit at an entity named, if its predicate is near enough in meaning to the question."""
        steps = (step for hit in hits for start in self._starts() for step in self._step(start, hit))
        chain = next(steps, None)
        if not chain or len(self._wanted - chain.covered) > _REWORDED:
            return []
        if self._unexplained_names(chain.covered) or not self._fits_possessive(chain):
            return []
        near = max(
            self._similarity.between([self._asking], predicate_phrases(chain.claims[0], self._ontology)).values()
        )
        anything = not self._wanted and len(self._question.entities) == 1
        near_enough = near >= (_LIKE_RELATION if chain.covered else _SAME_RELATION)
        return list(chain.claims) if anything or near_enough else []

    def _claim_between_entities(self) -> ClaimView | None:
        """A claim or denial that joins two entities named, as in "Does Ada like tea?"."""
        named = self._question.entities.keys()
        hits = zip(self._recalled.hits, self._recalled.current(), strict=True)
        known = (claim for hit, current in hits for claim in (hit.claim, *current) if claim)
        for claim in (claim for claim in known if self._in_time(claim) and len(_entity_ids(claim) & named) == 2):
            phrases = predicate_phrases(claim, self._ontology)
            near = max(self._similarity.between([self._asking], phrases).values())
            if not self._wanted or self._wanted.intersection(terms(" ".join(phrases))) or near >= _POSSESSED:
                return claim
        return None

    def _neighbour_in_time(self, claim: ClaimView) -> list[ClaimView]:
        """For "before Acme" and "after Acme", the claim's neighbour in time."""
        text, entities = fold(self._question.request.text), self._question.entities
        for of_object, end in zip((True, False), claim.ends(), strict=True):
            if end and (found := re.search(rf"\b(before|after) (the )?{re.escape(entities[end.id])}", text)):
                return list(filter(None, neighbours(self._pool.snapshot, [claim], found[1] == "after", of_object)))
        return []

    def _covers_most(self, covered: frozenset[str]) -> bool:
        return 2 * len(covered) > len(self._wanted)

    def _unexplained_names(self, covered: frozenset[str]) -> frozenset[str]:
        """The names in the question that are left over."""
        return (self._wanted - covered).intersection(terms(" ".join(_CAPITALISED.findall(self._question.request.text))))

    def _fits_possessive(self, chain: _Chain) -> bool:
        """Where Ada lives does not say where Ada's cousin does: the word after "'s" must be about the first claim."""
        owned = _POSSESSIVE.search(self._asking)
        if not owned or owned["word"] not in self._words or len(self._wanted) == 1:
            return True
        if (owned["of"] or owned["owns"]) and len(chain.claims) < 2:
            return False
        if stem(owned["word"]) in chain.covered:
            return True
        near = self._similarity.between([owned["word"]], predicate_phrases(chain.claims[0], self._ontology))
        return max(near.values()) >= _POSSESSED

    def _starts(self) -> list[_Chain]:
        named = self._question.entities
        user = [id for id, name in named.items() if name == USER]
        return [_Chain(claims=(), entities=(id,), covered=frozenset(), forwards=0, score=0) for id in user or named]

    def _search(self) -> _Chain | None:
        """The chain that accounts for most of the question; of those, the shortest."""
        pool, frontier = self._pool, self._starts()
        best: _Chain | None = None
        if not (self._wanted and pool.claims):
            return None
        for _ in range(_HOPS):
            here = {chain.entities[-1] for chain in frontier}
            pool.by_entities(here, _AT_ENTITY)
            near = [each for each in pool.found.values() if each.claim and here & _entity_ids(each.claim)]
            self._read_predicates(near)
            steps = (step for chain in frontier for each in near for step in self._step(chain, each))
            longer = sorted(steps, key=_Chain.merit, reverse=True)
            asked = next(filter(self._asked_for, longer), None)
            if asked and len(asked.covered) > len(best.covered if best else ()):
                best = asked
            frontier = [each for each in longer if each.entities[-1] and each.leaps <= 1][:_BEAM]
            if not frontier or (best and best.covered == self._wanted):
                break
        return best

    def _asked_for(self, chain: _Chain) -> bool:
        """A claim that has none of the question's words must stand for some that are left over, such as "company"."""
        return chain.leaps <= len(self._wanted - chain.covered) + bool(_THING.search(self._asking))

    def _wrong_way(self, claim: ClaimView, backwards: bool) -> bool:
        """In "Who reports to Ada?" she is the object, so a claim that she reports to somebody is no answer."""
        asked = _WHO_DOES.match(self._asking)
        if not asked or self._ontology[claim.property].symmetric:
            return False
        for phrase, is_inverse in zip(predicate_phrases(claim, self._ontology), (False, True), strict=False):
            named_is_subject = is_inverse == backwards
            if phrase.endswith(" by"):  # the passive turns it round
                named_is_subject = not named_is_subject
            if named_is_subject and stem(asked["verb"]) in terms(phrase):
                return True
        return False

    def _step(self, chain: _Chain, candidate: Candidate) -> Iterator[_Chain]:
        claim, here = candidate.claim, chain.entities[-1]
        if not claim or here not in _entity_ids(claim) or not self._recalled.graph.passes(claim):
            return
        backwards = claim.head.id != here
        there = claim.head if backwards else claim.tail
        if not chain.claims and self._wrong_way(claim, backwards):
            return
        if self._in_time(claim) and not (there and there.id in chain.entities):
            read = claim.read(backwards, self._ontology)
            yield _Chain(
                (*chain.claims, read),
                (*chain.entities, there.id if there else ""),
                chain.covered | self._covered(candidate),
                chain.forwards + (read.ends()[0].id == here),
                chain.score + candidate.score,
                chain.leaps + (not self._covered(candidate)),
            )

    def _read_predicates(self, candidates: list[Candidate]) -> None:
        phrases = {
            phrase for each in candidates if each.claim for phrase in predicate_phrases(each.claim, self._ontology)
        }
        parts = {
            phrase: [word for word in words(phrase) if word not in STOP_WORDS]
            for phrase in sorted(phrases - self._terms_by_phrase.keys())[:_MOST_PREDICATES]
        }
        near = self._similarity.between(self._words, {word for own in parts.values() for word in own})
        for phrase, own in parts.items():
            alike = (term for word, term in self._words.items() if any(near[word, part] >= _SAME_WORD for part in own))
            self._terms_by_phrase[phrase] = set(alike)

    def _covered(self, candidate: Candidate) -> frozenset[str]:
        said = {term for passage in candidate.passages.values() for term in passage.terms}
        if candidate.claim:
            for phrase in predicate_phrases(candidate.claim, self._ontology):
                said.update(terms(phrase), self._terms_by_phrase.get(phrase, ()))
        return self._wanted & said

    def _in_time(self, claim: ClaimView) -> bool:
        if self._question.about_now:
            return claim.status in BELIEVED and times.at(self._pool.snapshot.now).holds(claim.period)
        period = self._question.mention.period
        return claim.status in BELIEVED and (not period or claim.period.shared(period) is not None)


def _entity_ids(claim: ClaimView) -> set[str]:
    return {entity.id for entity in claim.entities()}
