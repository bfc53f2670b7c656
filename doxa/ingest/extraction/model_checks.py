"""Decides which of a language model's claims go live: those that an entailment model finds their words to state."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from doxa.core.properties import Ontology
from doxa.core.text import fold
from doxa.core.time import Time
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.extraction.by_rules import phrasebook
from doxa.ingest.extraction.lexicon import english
from doxa.ingest.extraction.model_context import TURN_CHARS, Context, Known
from doxa.ingest.extraction.model_periods import has_ended, period_by_rules
from doxa.ingest.extraction.model_prompt import Piece
from doxa.ingest.extraction.model_proposals import PRONOUNS, lender_of, place_of
from doxa.language.entailment.glosses import filled
from doxa.language.entailment.wording import in_words
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.extraction.slots import Sentence
from doxa.language.extraction.tokens import HIDDEN, tokens_in
from doxa.language.sentences import sentences

SURE = 0.95

Pair = tuple[str, str]
Entailments = Callable[[list[Pair]], list[float]]


class _Test(NamedTuple):
    must_follow: list[Pair]
    must_not: list[Pair]
    """The claim from the source of a name alone. If that follows, the check says nothing of the quote."""
    swapped: list[Pair]
    """The claim with its ends the other way round, which must be less likely."""

    def passes(self, entailments: Entailments) -> bool:
        least = min(entailments(self.must_follow))
        return (
            least >= SURE
            and not (self.must_not and max(entailments(self.must_not)) >= SURE)
            and not (self.swapped and max(entailments(self.swapped)) > least)
        )


class Checks:
    def __init__(self, piece: Piece, context: Context, ontology: Ontology, glosses: Mapping[str, str]) -> None:
        """`glosses` say what predicates mean of the speaker, such as "My home is in {place}"."""
        self._piece, self._context, self._ontology, self._glosses = piece, context, ontology, glosses
        self._own = without_quotations(piece.observation.text)
        self._sentences = own_sentences(self._own)

    def judge(self, claims: Sequence[ClaimInput], entailments: Entailments) -> None:
        """Sets `sure`, and gives a sure claim the dates that the rules read.

        It stays None, for a reviewer, where the words state the claim but only the model vouches for its period.
        """
        if self._piece.by_machine:
            return
        for claim in claims:
            if not (span := self._sentence_of(claim)):
                claim.sure = False
                continue
            sentence = " ".join(self._own[slice(*span)].replace(HIDDEN, " ").split())
            if not self._only_describes(claim, sentence) and self._test(claim, sentence, span[0]).passes(entailments):
                self._release(claim, sentence)
            else:
                claim.sure = False

    def _sentence_of(self, claim: ClaimInput) -> tuple[int, int] | None:
        """In full, since "live in Oslo" may be quoted from a wish. None if the words are not the speaker's own."""
        start, end = claim.span or (0, 0)
        touched = [each for each in self._sentences if each[0] < end and start < each[1]]
        covered = "".join(self._own[max(first, start) : min(last, end)] for first, last in touched)
        is_whole = sum(map(str.isalnum, covered)) == sum(map(str.isalnum, self._own[start:end])) > 0
        return (touched[0][0], touched[-1][1]) if is_whole else None

    def _only_describes(self, claim: ClaimInput, sentence: str) -> bool:
        """The entailment model takes "Norwegian" in "my husband is Norwegian" for a name, and would end a marriage."""
        if not (
            claim.object
            and self._ontology.is_single_valued(claim.predicate)
            and (place := place_of(claim.object, sentence))
        ):
            return False
        tokens = tokens_in(sentence)
        first, end = (sum(each.start < edge for each in tokens) for edge in place)
        words = Sentence(sentence, tokens, None, english(), phrasebook(self._ontology).lists)
        before = words.words[max(first - 2, 0) : first]
        return before[-1:] in (("is",), ("'s",)) and "name" not in before and words.describes(first, end)

    def _test(self, claim: ClaimInput, sentence: str, start: int) -> _Test:
        """The sentence alone must state it of "someone" or "something", and of a name along with that name's source."""
        subject, target, before = claim.subject, _target(claim), list[str]()
        ended = has_ended(claim, self._piece.observation.observed_at)
        ends = [subject, target]
        for at, (name, blank) in enumerate(zip((subject, claim.object), ("Someone", "something"), strict=True)):
            if name and not self._is_speaker(name) and not place_of(name, sentence):
                ends[at] = blank
                before.append(self._source_of(name, start))
        sources, hypothesis = " ".join(dict.fromkeys(before)), self._words(subject, claim.predicate, target, ended)
        premise = f"{sources} {sentence}".strip()
        test = _Test([(premise, hypothesis)], [], [])
        if before:
            test.must_follow.append((sentence, self._words(ends[0], claim.predicate, ends[1], ended, glossed=False)))
            test.must_not.append((sources, hypothesis))
        known = self._ontology.predicate(claim.predicate)
        if known and self._ontology[known.role.property].inverse:
            test.swapped.append((premise, self._words(target, claim.predicate, subject, ended)))
        return test

    def _source_of(self, name: str, start: int) -> str:
        """The sentence that names it, in the observation or in what was shown with that."""
        for text in (self._own[max(self._piece.start - TURN_CHARS, 0) : start], self._own[start : self._piece.end]):
            if found := _last_naming(name, text.replace(HIDDEN, " ")):
                return found
        match lender_of(name, self._context):
            case Known(_, subject, predicate, target):
                return self._words(subject, predicate, target, False, glossed=False)
            case None:
                return ""
            case turn:
                said = _last_naming(name, turn.text)
                return said if self._is_speaker(turn.speaker) else f'{turn.speaker} said: "{said}"'

    def _words(self, subject: str, predicate: str, target: str, ended: bool, glossed: bool = True) -> str:
        """The entailment model is far sharper with "I" than with the speaker's name."""
        if glossed and not ended and self._is_speaker(subject) and predicate in self._glosses:
            return filled(self._glosses[predicate], target)
        subject, target = "I" if self._is_speaker(subject) else subject, "me" if self._is_speaker(target) else target
        return in_words(subject, predicate, target, ended, english())

    def _is_speaker(self, name: str) -> bool:
        return fold(name) == fold(self._piece.speaker)

    def _release(self, claim: ClaimInput, sentence: str) -> None:
        now, has_rivals = self._piece.observation.observed_at, self._ontology.is_single_valued(claim.predicate)
        target = place_of(_target(claim), sentence)
        if claim.object and not target and not self._is_speaker(claim.object):
            # To pick which stored claim ends, or holds against another, would be to decide a conflict.
            is_stored = any(each.id in claim.lenders for each in self._context.claims)
            target = next(PRONOUNS.spans(sentence), None)
            if not target or (is_stored and (has_rivals or has_ended(claim, now))):
                return
        target = target or (len(sentence) - 1, len(sentence))
        if period := period_by_rules(claim, sentence, target, self._piece, has_rivals):
            claim.start, claim.end = period
            claim.valid_from, claim.valid_until = (None if each is None else Time.exactly(each) for each in period)
            claim.sure = True


def _target(claim: ClaimInput) -> str:
    return claim.object or str(claim.value)


def _last_naming(name: str, text: str) -> str:
    found = [text[start:end] for start, end in sentences(text, lambda *_: False) if place_of(name, text[start:end])]
    return " ".join(found[-1].split()) if found else ""
