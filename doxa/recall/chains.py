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
from doxa.recall.likeness import wordings
from doxa.recall.names import SOMEONE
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
_OWNED = re.compile(rf"(?P<of>(?<!name )of )?{SOMEONE}['\u2019]s (?P<word>\w+)(?P<owns>['\u2019]s)?")
_CAPITALISED = re.compile(r"(?<=\w )[A-Z]\w+")
_THING = re.compile(r"(?<!which )(?<!what )\b(company|firm|city|town|country|place|person)\b")
_HELPS = "(?:is|are|was|were|do|does|did|has|have|had|can)"
_WHO_DOES = re.compile(rf"(who|what|which \w+)( else)? (?!{_HELPS}\b|.* {_HELPS} {SOMEONE})(\w+) .*{SOMEONE}")
"""Not "What hobbies does Ada have?", whose second word is no verb."""
_BESIDE = re.compile(r"\b(before|after) \w")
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
        self._recalled, self._pool, self._likeness = recalled, recalled.pool, recalled.likeness
        self._question, self._ontology = self._pool.question, self._pool.snapshot.ontology
        self._asking = self._question.asking()
        said = [word for word in words(self._asking) if word not in STOP_WORDS and stem(word) not in _VAGUE]
        self._words = {word: stem(word) for word in said[:_MOST_WORDS]}
        self._wanted = frozenset(self._words.values())
        self._meant: dict[str, set[str]] = {}
        """The question's terms that each wording of a predicate stands for."""

    def best(self) -> list[ClaimView]:
        """Empty unless it bears on what is asked: not any claim about the entity named will do."""
        hits = [(each, each.claim) for each in self._recalled.hits if each.claim and self._in_time(each.claim)]
        if not self._question.entities:
            found = ((claim, self._covered(each)) for each, claim in hits[:1])
            return [claim for claim, covered in found if self._mostly(covered) and not self._strangers(covered)]
        chain = self._search()
        beside = self._question.mention.past and _BESIDE.search(self._asking)
        if (beside or chain is None or len(chain.claims) < 2) and (between := self._between()):
            return self._beside(between) if beside else [between]
        if beside or _DENYING.search(self._asking):
            return []
        if chain and self._mostly(chain.covered) and self._owns_up(chain):
            return list(chain.claims)
        steps = (step for each, _ in hits for start in self._starts() for step in self._step(start, each))
        chain = next(steps, None)
        if not chain or len(self._wanted - chain.covered) > _REWORDED:
            return []
        if self._strangers(chain.covered) or not self._owns_up(chain):
            return []
        near = max(self._likeness.between([self._asking], wordings(chain.claims[0], self._ontology)).values())
        anything = not self._wanted and len(self._question.entities) == 1
        return list(chain.claims) if anything or near >= (_LIKE_RELATION if chain.covered else _SAME_RELATION) else []

    def _between(self) -> ClaimView | None:
        """A claim or denial that joins two entities named, as in "Does Ada like tea?"."""
        named = self._question.entities.keys()
        hits = zip(self._recalled.hits, self._recalled.current(), strict=True)
        known = (claim for hit, current in hits for claim in (hit.claim, *current) if claim)
        for claim in (claim for claim in known if self._in_time(claim) and len(_ends(claim) & named) == 2):
            phrases = wordings(claim, self._ontology)
            near = max(self._likeness.between([self._asking], phrases).values())
            if not self._wanted or self._wanted.intersection(terms(" ".join(phrases))) or near >= _POSSESSED:
                return claim
        return None

    def _beside(self, claim: ClaimView) -> list[ClaimView]:
        """For "before Acme" and "after Acme", the claim's neighbour in time."""
        text, entities = fold(self._question.ask.text), self._question.entities
        for of_object, end in zip((True, False), claim.ends(), strict=True):
            if end and (found := re.search(rf"\b(before|after) (the )?{re.escape(entities[end.id])}", text)):
                return list(filter(None, neighbours(self._pool.snapshot, [claim], found[1] == "after", of_object)))
        return []

    def _mostly(self, covered: frozenset[str]) -> bool:
        return 2 * len(covered) > len(self._wanted)

    def _strangers(self, covered: frozenset[str]) -> frozenset[str]:
        """The names in the question that are left over."""
        return (self._wanted - covered).intersection(terms(" ".join(_CAPITALISED.findall(self._question.ask.text))))

    def _owns_up(self, chain: _Chain) -> bool:
        """Where Ada lives does not say where Ada's cousin does: the word after "'s" must be about the first claim."""
        owned = _OWNED.search(self._asking)
        if not owned or owned["word"] not in self._words or len(self._wanted) == 1:
            return True
        if (owned["of"] or owned["owns"]) and len(chain.claims) < 2:
            return False
        if stem(owned["word"]) in chain.covered:
            return True
        near = self._likeness.between([owned["word"]], wordings(chain.claims[0], self._ontology))
        return max(near.values()) >= _POSSESSED

    def _starts(self) -> list[_Chain]:
        named = self._question.entities
        return [_Chain((), (id,), frozenset(), 0, 0) for id in [id for id in named if named[id] == USER] or named]

    def _search(self) -> _Chain | None:
        """The chain that accounts for most of the question; of those, the shortest."""
        pool, frontier = self._pool, self._starts()
        best: _Chain | None = None
        for _ in range(_HOPS if self._wanted and pool.claims else 0):
            here = {chain.entities[-1] for chain in frontier}
            pool.by_entities(here, _AT_ENTITY)
            near = [each for each in pool.found.values() if each.claim and here & _ends(each.claim)]
            self._read_predicates(near)
            steps = (step for chain in frontier for each in near for step in self._step(chain, each))
            longer = sorted(steps, key=_Chain.merit, reverse=True)
            asked = next(filter(self._asked_for, longer), None)
            if asked and len(asked.covered) > len(best.covered if best else ()):
                best = asked
            frontier = [each for each in longer if each.entities[-1] and each.leaps <= 1]
            if not (frontier := frontier[:_BEAM]) or (best and best.covered == self._wanted):
                break
        return best

    def _asked_for(self, chain: _Chain) -> bool:
        """A claim that has none of the question's words must stand for some that are left over, such as "company"."""
        return chain.leaps <= len(self._wanted - chain.covered) + bool(_THING.search(self._asking))

    def _wrong_way(self, claim: ClaimView, backwards: bool) -> bool:
        """In "Who reports to Ada?" she is the object."""
        if not (verb := _WHO_DOES.match(self._asking)) or self._ontology[claim.property].symmetric:
            return False
        readings = zip(wordings(claim, self._ontology), (False, True), strict=False)
        return any(stem(verb[3]) in terms(phrase) and (inverse == backwards) != phrase.endswith(" by")
                   for phrase, inverse in readings)  # fmt: skip

    def _step(self, chain: _Chain, candidate: Candidate) -> Iterator[_Chain]:
        claim, here = candidate.claim, chain.entities[-1]
        if not claim or here not in _ends(claim) or not self._recalled.spreading.passes(claim):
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
        phrases = {phrase for each in candidates if each.claim for phrase in wordings(each.claim, self._ontology)}
        parts = {
            phrase: [word for word in words(phrase) if word not in STOP_WORDS]
            for phrase in sorted(phrases - self._meant.keys())[:_MOST_PREDICATES]
        }
        near = self._likeness.between(self._words, {word for own in parts.values() for word in own})
        for phrase, own in parts.items():
            alike = (term for word, term in self._words.items() if any(near[word, part] >= _SAME_WORD for part in own))
            self._meant[phrase] = set(alike)

    def _covered(self, candidate: Candidate) -> frozenset[str]:
        said = {term for passage in candidate.passages.values() for term in passage.terms}
        for phrase in wordings(candidate.claim, self._ontology) if candidate.claim else ():
            said.update(terms(phrase), self._meant.get(phrase, ()))
        return self._wanted & said

    def _in_time(self, claim: ClaimView) -> bool:
        if self._question.about_now:
            return claim.status in BELIEVED and times.at(self._pool.snapshot.now).holds(claim.period)
        period = self._question.mention.period
        return claim.status in BELIEVED and (not period or claim.period.shared(period) is not None)


def _ends(claim: ClaimView) -> set[str]:
    return {end.id for end in claim.ends() if end}
