"""The claim that a question asks for, or the chain of claims that leads to it from an entity that it names."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doxa.core.entity_names import USER
from doxa.core.properties import Role
from doxa.core.text import fold
from doxa.core.time import FOREVER
from doxa.core.timeline import time_filters as times
from doxa.language.vague_times import closing_circumstance
from doxa.language.words import spoken, stem, terms
from doxa.queries import claim_text
from doxa.queries.claims.details import evidence, neighbours
from doxa.queries.filters import BELIEVED
from doxa.queries.views import ClaimView
from doxa.recall.answering.answer_kinds import far_end, gives_kind, of_another_time
from doxa.recall.answering.claim_match import ClaimMatcher
from doxa.recall.answering.narrowing import Narrowing, Shown
from doxa.recall.answering.question_form import Kind
from doxa.recall.candidates import Candidate
from doxa.recall.names import SOMEONE
from doxa.recall.phrase_similarity import predicate_phrases
from doxa.recall.profile.subjects import the_user
from doxa.recall.recalled import Fit, PathMatch, Recalled

_HOPS, _BEAM = 5, 6
_AT_ENTITY = 200
_SAME_RELATION, _LIKE_RELATION = 0.47, 0.4
"""How near the question must be to a predicate that has none of its words, and to one that has some."""
_RELATED_WORD = 0.3
"""A word of the question that is further than this from a predicate asks for something else."""
_REWORDED = 2
"""More of the question's terms than this are not one predicate in other words."""
_POSSESSED = 0.35
"""How near to a predicate the word after "'s" must be, or a question that names both ends of a claim."""
_OF_THE_SORT = 0.5
"""How near "music" must be to "jazz"."""
_ENDS, _END_CHARS = 10, 100
_SOMEWHERE = frozenset(terms("city town country place"))
_DOES = re.compile(rf"\b(do|does|did) {SOMEONE}")
_ALL_ABOUT = re.compile(rf"\b(about|of) {SOMEONE}(?!['\u2019]s)")
"""With no other topic, it asks for all that is known, which no one claim is."""
_SAYS_WHAT_IT_IS = frozenset(map(spoken, ("type", "hasName", "hasJobTitle")))
"""These answer "Who is Ada?". What she likes or where she lives does not."""
_POSSESSIVE = re.compile(rf"(?P<of>(?<!name )of )?{SOMEONE}['\u2019]s (?P<word>\w+)(?P<owns>['\u2019]s)?")
_DOING_IT = re.compile(rf"\b\w+ing {SOMEONE}")
"""Who likes drinking tea likes tea."""
_WHICH_OF_IT = re.compile(rf"(what|which) ((kind|type|sort|brand|make|model) of )?{SOMEONE} (do|does|did) ")
_THREE_WORDS = re.compile(r"\b(?=(\w+) (\w+) (\w+))")
_NAME = re.compile(r"(?<=\w )[A-Z]\w+|\b\d\w*")
_THING = re.compile(r"(?<!which )(?<!what )\b(company|firm|city|town|country|place|person)\b")
_BEFORE_OR_AFTER = re.compile(r"\b(before|after) \w")
_ABOUT_ASKER = re.compile(r"\b(i|my)\b")
_DENYING = re.compile(r"\b(not|never)\b|n['\u2019]t\b")
_EVIDENCE = 100


class _Chain(NamedTuple):
    claims: tuple[ClaimView, ...]
    entities: tuple[str, ...]
    covered: frozenset[str]
    """The question's terms that its predicates and entities account for."""
    forwards: int
    score: float
    leaps: int = 0
    """How many of its claims have none of the question's words."""

    phrased: frozenset[str] = frozenset()
    """Those of `covered` that only a phrasing accounts for."""
    backwards: bool = False
    """Whether it ends at the head of its last claim."""
    closed: bool = False
    """No claim may follow. `relativeOf` says "aunt" among other things, so it may lead to somebody else."""
    unfinished: bool = False
    """A claim must follow. Its last is only like a word of the question, which will do for a step on the way."""
    unshown: str | None = None
    before: "_Chain | None" = None
    """Itself without its last claim."""

    def merit(self) -> tuple[int, int, int, float, str]:
        return len(self.covered), -len(self.phrased), self.forwards, self.score, self.claims[-1].id


class _Found(NamedTuple):
    claims: tuple[ClaimView, ...]
    match: PathMatch = PathMatch()


class Chains:
    def __init__(self, recalled: Recalled) -> None:
        self._recalled, self._pool, self._similarity = recalled, recalled.pool, recalled.similarity
        self._question, self._ontology = self._pool.question, self._pool.snapshot.ontology
        self._matcher = ClaimMatcher(self._question, self._ontology, self._similarity)
        self._asking, self._form = self._matcher.asking, self._matcher.form
        self._words, self._wanted = self._matcher.words, self._matcher.wanted
        self._narrowing = Narrowing(self._pool, self._words, self._may_answer)

    def best(self) -> list[ClaimView]:
        """Empty unless it bears on what is asked. It notes how well they match in the recall's `path_match`."""
        found = self._find()
        if not found or self._only_repeats(found) or self._lacks_the_date(found.claims[-1]):
            found = _Found(())
        claims, self._recalled.path_match = found
        return list(claims)

    def _lacks_the_date(self, claim: ClaimView) -> bool:
        """What was said with no date holds from when it was said. That does not tell when it began."""
        if not self._question.mention.asks_when or claim.period.end != FOREVER or claim.inferred():
            return False
        if not set(terms(claim_text.target(claim))) <= set(terms(self._question.request.text)):
            return False  # its value is the answer, as for "When does Ada get up?"
        stated = evidence(self._pool.snapshot, [claim], _EVIDENCE, 0)[0]
        return any(each.valid_from is None and each.observed_at == claim.period.start for each in stated)

    def _only_repeats(self, found: _Found) -> bool:
        """Asked where Ada takes swimming lessons, or which bass she plays, the question's own word is no answer."""
        last = found.claims[-1]
        asked = set(terms(self._question.request.text)) - set(terms(last.ends()[0].name))  # Oslo Airport is in Oslo
        is_open = self._form.kind is Kind.PLACE or _WHICH_OF_IT.match(self._asking)
        has_both_ends = set(terms(claim_text.target(last))) <= asked and last.ends()[0].id in self._question.entities
        return bool(is_open) and has_both_ends

    def _find(self) -> _Found | None:
        if self._question.mention.unread or self._question.only_period:
            return None
        hits = [each for each in self._recalled.hits if each.claim and self._in_time(each.claim)]
        if not self._question.entities:
            return self._from_best_hit(hits) if hits else None
        chain = self._search()
        before_or_after = self._question.mention.past and _BEFORE_OR_AFTER.search(self._asking)
        if before_or_after:
            between = self._claim_between_entities()
            return self._neighbour_in_time(between) if between else None
        several_hops = chain is not None and len(chain.claims) > 1
        if not several_hops and (between := self._claim_between_entities()):
            return self._from_both_ends(between) if self._explains(between) else None
        if _DENYING.search(self._asking):
            return None
        if chain and self._answers(chain):
            whole = chain.covered == self._wanted and not chain.leaps
            return self._found(chain, Fit.WHOLE if whole else Fit.PARTIAL)
        return self._in_other_words(hits, len(chain.covered) if chain and several_hops else 0)

    def _found(self, chain: _Chain, fit: Fit, equals: Iterable[_Chain] | None = None) -> _Found:
        others = (each.claims[-1] for each in (self._equals(chain) if equals is None else equals))
        return _Found(chain.claims, PathMatch(fit, _of_same_property(chain.claims[-1], others), chain.unshown))

    def _equals(self, chain: _Chain) -> list[_Chain]:
        """Those that differ only in their last claim, and account for as much: Acme's other staff."""
        last, before = chain.claims[-1], chain.before
        alike = [each for each in self._pool.found.values() if each.claim and each.claim.property == last.property]
        steps = [step for each in alike for step in self._step(before, each)] if before else []
        either_way = self._ontology[last.property].symmetric
        same_way = (each for each in steps if either_way or each.backwards == chain.backwards)
        equal = (each for each in same_way if each.covered >= chain.covered and self._gives_kind(each))
        return sorted(equal, key=_Chain.merit, reverse=True)

    def _answers(self, chain: _Chain) -> bool:
        if len(chain.claims) == 1 and self._asks_of_another_kind(chain.covered):
            return False
        if not self._covers_most(chain.covered) or self._unexplained(chain.covered):
            return False
        asked_for = (self._wanted - chain.covered).intersection(map(stem, self._form.nouns))
        return self._gives_kind(chain) and self._fits_possessive(chain) and self._related(asked_for, chain.claims[-1])

    def _from_best_hit(self, hits: list[Candidate]) -> _Found | None:
        """For a question that names no entity. Either end of the claim may be its answer."""
        if not (claim := hits[0].claim) or not (match := self._matcher.match(claim, False, None)):
            return None
        if self._is_anothers(claim):
            return None
        covered = self._in_passages(hits[0]) | match.by_name
        if not self._covers_most(covered) or self._unexplained(covered):
            return None
        if not any(gives_kind(self._form, claim, backwards, self._ontology) for backwards in (False, True)):
            return None
        asks_whose = self._form.terms.issuperset(terms(far_end(claim)))
        same_end = (each.claim for each in hits if asks_whose and each.claim and far_end(each.claim) == far_end(claim))
        return _Found((claim,), PathMatch(Fit.PARTIAL, _of_same_property(claim, same_end)))

    def _is_anothers(self, claim: ClaimView) -> bool:
        """Bo's home is no answer to "Where do I live?". What a project uses may well answer "What do I use?"."""
        behaviour = self._ontology[claim.property]
        is_personal = behaviour.profile in ("identity", "essential") or behaviour.protected or behaviour.preference
        if not (is_personal and _ABOUT_ASKER.search(self._question.asking())):
            return False
        return set(the_user(self._pool.snapshot).entities).isdisjoint(claim.entities())

    def _from_both_ends(self, claim: ClaimView) -> _Found | None:
        """That Tom is Ada's parent does not make him her mother."""
        for backwards, end in zip((False, True), claim.entities(), strict=True):
            if not claim.negated and (word := self._narrowing.word_among(self._matcher.owned_by(end.id))):
                shown = self._narrowing.of_one(word, claim, backwards)
                unshown = word if shown is Shown.UNKNOWN else None
                return None if shown is Shown.NO else _Found((claim,), PathMatch(unshown=unshown))
        return _Found((claim,))

    def _in_other_words(self, hits: list[Candidate], least_covered: int) -> _Found | None:
        """The best hit at an entity named that has the kind of answer wanted, if its predicate means what is asked.

        It must account for as many terms as a longer chain did, or else it is only the first step of the answer.
        """
        steps = (step for hit in hits for start in self._starts() for step in self._step(start, hit))
        chains = [each for each in steps if self._gives_kind(each)]
        if not self._wanted:
            return next((self._found(each, Fit.REWORDED) for each in chains if self._fits_bare_question(each)), None)
        if chains and self._may_be_reworded(chains[0], least_covered) and self._means_the_same(chains[0]):
            return self._found(chains[0], Fit.REWORDED)
        return self._of_the_sort_asked([each for each in chains if self._may_be_reworded(each, least_covered)])

    def _may_be_reworded(self, chain: _Chain, least_covered: int) -> bool:
        if len(self._wanted - chain.covered) > _REWORDED or len(chain.covered) < least_covered:
            return False
        if self._unexplained(chain.covered) or self._asks_of_another_kind(chain.covered):
            return False
        return self._fits_possessive(chain)

    def _means_the_same(self, chain: _Chain) -> bool:
        claim = chain.claims[0]
        if not chain.covered and not self._matcher.points_the_right_way(claim, chain.backwards, chain.entities[0]):
            return False
        if self._nearness(self._asking, claim) < (_LIKE_RELATION if chain.covered else _SAME_RELATION):
            return False
        if not self._related(self._wanted - chain.covered, claim):
            return False
        return all(len(said) <= len(chain.covered) for said in self._matcher.said_by_others(claim))

    def _of_the_sort_asked(self, chains: list[_Chain]) -> _Found | None:
        """For "What music does Ada like?", the claims that have all but the noun, and a far end near to that."""
        nouns = self._form.nouns
        fitting = [each for each in chains if each.covered and self._wanted - each.covered == set(map(stem, nouns))]
        ends = {far_end(each.claims[0], each.backwards)[:_END_CHARS]: each for each in fitting[:_ENDS]}
        near = self._similarity.between(nouns, ends)
        best = [
            ends[pair[1]] for pair in sorted(near, key=near.__getitem__, reverse=True) if near[pair] >= _OF_THE_SORT
        ]
        return self._found(best[0], Fit.REWORDED, best) if best else None

    def _fits_bare_question(self, chain: _Chain) -> bool:
        """For one with no word but vague ones: "Who is Ada?", "Where is Oslo?" or "Which company is Ada with?"."""
        claim, form = chain.claims[0], self._form
        own = set(terms(" ".join(predicate_phrases(claim, self._ontology))))
        if not chain.backwards:
            own |= self._matcher.kinds_of_object(claim) - {"place"}
        if own & form.terms:
            return True
        if len(self._question.entities) > 1 or form.stranded not in (None, "in", "about"):
            return False
        if form.kind is Kind.PLACE or form.terms & _SOMEWHERE:
            lies_in = spoken(claim.property).endswith(" in") and not self._ontology[claim.property].timeless
            return lies_in and not chain.backwards
        if form.nouns or form.uses or _DOES.search(self._asking) or _ALL_ABOUT.search(self._asking):
            return False
        asks_what_it_is = form.kind is not Kind.TIME and not form.stranded
        return not asks_what_it_is or (spoken(claim.property) in _SAYS_WHAT_IT_IS and not chain.backwards)

    def _nearness(self, text: str, claim: ClaimView) -> float:
        return max(self._similarity.between([text], predicate_phrases(claim, self._ontology)).values())

    def _related(self, left_over: frozenset[str], claim: ClaimView) -> bool:
        """Whether each of these terms has to do with the claim. An employer is no "work phone"."""
        left_over -= self._matcher.kinds_of_object(claim)
        return all(
            self._nearness(word, claim) >= _RELATED_WORD for word, term in self._words.items() if term in left_over
        )

    def _gives_kind(self, chain: _Chain) -> bool:
        return gives_kind(self._form, chain.claims[-1], chain.backwards, self._ontology)

    def _claim_between_entities(self) -> ClaimView | None:
        """A claim or denial that joins two entities named, as in "Does Ada like tea?"."""
        named = self._question.entities.keys()
        hits = zip(self._recalled.hits, self._recalled.current(), strict=True)
        known = (claim for hit, current in hits for claim in (hit.claim, *current) if claim)
        for claim in (claim for claim in known if self._in_time(claim) and len(_entity_ids(claim) & named) == 2):
            ends = zip((False, True), claim.entities(), strict=True)
            matches = [self._matcher.match(claim, backwards, end.id) for backwards, end in ends]
            if None in matches:
                continue
            said = frozenset().union(*(match.by_name | match.by_phrasing for match in matches if match))
            if self._asks_of_another_kind(said):
                continue
            if not self._wanted or said or self._nearness(self._asking, claim) >= _POSSESSED:
                return claim
        return None

    def _asks_of_another_kind(self, covered: frozenset[str]) -> bool:
        """A word is left over between a verb and its object, as in "plays table tennis" or "takes driving lessons"."""
        threes = (map(stem, each) for each in _THREE_WORDS.findall(_DOING_IT.sub(SOMEONE, self._asking)))
        objects, left_over = covered | {stem(SOMEONE)}, self._wanted - covered
        return any(verb in covered and word in left_over and last in objects for verb, word, last in threes)

    def _explains(self, between: ClaimView) -> bool:
        """That Ada lives in Oslo does not say why or how she came to."""
        open_question = self._form.kind in (Kind.REASON, Kind.MANNER, Kind.AMOUNT, Kind.TIME)
        return not open_question or gives_kind(self._form, between, False, self._ontology)

    def _neighbour_in_time(self, claim: ClaimView) -> _Found | None:
        """For "before Acme" and "after Acme", the claim's neighbour in time."""
        text, entities = fold(self._question.request.text), self._question.entities
        for of_object, end in zip((True, False), claim.ends(), strict=True):
            if end and (found := re.search(rf"\b(before|after) (the )?{re.escape(entities[end.id])}", text)):
                (neighbour,) = neighbours(self._pool.snapshot, [claim], found[1] == "after", of_object)
                return _Found((neighbour,)) if neighbour else None
        return None

    def _covers_most(self, covered: frozenset[str]) -> bool:
        return 2 * len(covered) > len(self._wanted)

    def _unexplained(self, covered: frozenset[str]) -> frozenset[str]:
        """The names and numbers in the question that are left over, and the words that may name another time."""
        said = _NAME.findall(self._question.request.text)
        if self._question.about_now and not self._question.request.when:
            circumstance = terms(closing_circumstance(self._asking))
            said += (
                word for word, term in self._words.items() if term in circumstance and covered.isdisjoint(circumstance)
            )
        return (self._wanted - covered).intersection(terms(" ".join(said)))

    def _fits_possessive(self, chain: _Chain) -> bool:
        """Where Ada lives does not say where Ada's cousin does: the word after "'s" must be about the first claim."""
        owned = _POSSESSIVE.search(self._asking)
        if not owned or owned["word"] not in self._words or len(self._wanted) == 1:
            return True
        if (owned["of"] or owned["owns"]) and len(chain.claims) < 2:
            return False
        if stem(owned["word"]) in chain.covered:
            return True
        first = chain.claims[0]
        if self._nearness(owned["word"], first) < _POSSESSED:
            return False
        return not any(said == {stem(owned["word"])} for said in self._matcher.said_by_others(first))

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
            self._matcher.learn(each.claim for each in near if each.claim)
            steps = (step for chain in frontier for each in near for step in self._step(chain, each))
            longer = sorted(steps, key=_Chain.merit, reverse=True)
            asked = self._best_of(longer)
            if asked and len(asked.covered) > len(best.covered if best else ()):
                best = asked
            frontier = [each for each in longer if each.entities[-1] and each.leaps <= 1 and not each.closed][:_BEAM]
            if not frontier or (best and best.covered == self._wanted):
                break
        return best

    def _best_of(self, chains: list[_Chain]) -> _Chain | None:
        """Of those that account for most, the first that has the kind of answer wanted, or else just the first.

        One that accounts for less is not made the answer by being of the right kind.
        """
        asked = [each for each in chains if not each.unfinished and self._asked_for(each)]
        fullest = [each for each in asked if len(each.covered) == len(asked[0].covered)]
        return next(filter(self._gives_kind, fullest), fullest[0]) if fullest else None

    def _asked_for(self, chain: _Chain) -> bool:
        """A claim that has none of the question's words must stand for some that are left over, such as "company"."""
        return chain.leaps <= len(self._wanted - chain.covered) + bool(_THING.search(self._asking))

    def _step(self, chain: _Chain, candidate: Candidate) -> Iterator[_Chain]:
        claim, here = candidate.claim, chain.entities[-1]
        if not claim or here not in _entity_ids(claim) or not self._recalled.graph.passes(claim):
            return
        backwards = claim.head.id != here
        there = claim.head if backwards else claim.tail
        if not self._in_time(claim) or (there and there.id in chain.entities):
            return
        if not (match := self._matcher.match(claim, backwards, None if chain.claims else here)):
            return
        if there and there.id in self._question.entities and not self._matcher.match(claim, not backwards, there.id):
            return
        plainly = self._in_passages(candidate) | match.by_name
        phrased = match.by_phrasing - plainly - chain.covered
        loosely = match.loosely - chain.covered if chain.claims and not plainly and not phrased else frozenset()
        word = self._narrow_word(chain, claim, (plainly | phrased | loosely) - self._in_passages(candidate))
        shown = self._narrowing.of(word, claim, backwards) if word else Shown.YES
        if shown is Shown.NO:
            return
        single = self._ontology.normal(Role(claim.property, backwards)) in self._ontology.single_valued
        read = claim.read(backwards, self._ontology)
        yield _Chain(
            claims=(*chain.claims, read),
            entities=(*chain.entities, there.id if there else ""),
            covered=chain.covered | plainly | phrased | loosely,
            forwards=chain.forwards + (read.ends()[0].id == here),
            score=chain.score + candidate.score,
            leaps=chain.leaps + (not (plainly or phrased or loosely)),
            phrased=(chain.phrased - plainly) | phrased,
            backwards=backwards,
            closed=bool(phrased) and not plainly and not single and not (word and shown is Shown.YES),
            unfinished=bool(loosely),
            unshown=word if shown is Shown.UNKNOWN else chain.unshown,
            before=chain,
        )

    def _narrow_word(self, chain: _Chain, claim: ClaimView, matched: frozenset[str]) -> str | None:
        """A word such as "mother" that this step stands for: one that it matched, or for a first step one like it."""
        if word := self._narrowing.word_among(matched - chain.covered):
            return word
        owned = None if chain.claims else self._narrowing.word_among(self._matcher.owned_by(chain.entities[0]))
        return owned if owned and self._nearness(owned, claim) >= _POSSESSED else None

    def _in_passages(self, candidate: Candidate) -> frozenset[str]:
        said = self._wanted.intersection(term for passage in candidate.passages.values() for term in passage.terms)
        return said - self._matcher.verbs if candidate.claim and candidate.claim.tail else said

    def _may_answer(self, claim: ClaimView) -> bool:
        return self._in_time(claim) and self._recalled.graph.passes(claim)

    def _in_time(self, claim: ClaimView) -> bool:
        if self._question.about_now:
            return claim.status in BELIEVED and times.at(self._pool.snapshot.now).holds(claim.period)
        period = self._question.mention.period
        if claim.status not in BELIEVED or not period:
            return claim.status in BELIEVED
        return claim.period.shared(period) is not None and not of_another_time(claim, period, self._ontology)


def _of_same_property(best: ClaimView, claims: Iterable[ClaimView]) -> list[ClaimView]:
    """Each once, and without the best itself."""
    own = best.property, best.context, best.negated
    alike = {each.id: each for each in claims if (each.property, each.context, each.negated) == own}
    return [each for id, each in alike.items() if id != best.id]


def _entity_ids(claim: ClaimView) -> set[str]:
    return {entity.id for entity in claim.entities()}
