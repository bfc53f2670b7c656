"""Fits one template to a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from doxa.core.text import Value
from doxa.language.extraction.clauses import ClauseStart
from doxa.language.extraction.slots import Sentence
from doxa.language.extraction.subjects import owners, subjects
from doxa.language.extraction.templates import Slot, Template, Words
from doxa.language.extraction.verbs import Tense, Verb, root_and_form, verbs_at


class BudgetSpent(Exception):
    pass


class StepBudget:
    """Bounds the work on a text, whatever its phrasings are."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise BudgetSpent


class Match(NamedTuple):
    end: int
    filled: tuple[tuple[str, Value | None], ...] = ()
    """Each role with what fills it. None is the speaker."""
    verb: Verb | None = None
    event: bool = False
    """The template has its verb in the past."""
    implied: str = ""
    named: bool = False


class Matcher:
    def __init__(self, sentence: Sentence, opened: dict[int, ClauseStart], budget: StepBudget) -> None:
        self._sentence, self._words, self._opened, self._budget = sentence, sentence.words, opened, budget
        self._subjects: dict[int, list[Match]] = {}
        self._verbs: dict[tuple[int, str], list[Verb]] = {}

    def matches(self, template: Template, at: int) -> Iterator[Match]:
        return self._rest(template.parts, Match(at))

    def _rest(self, parts: tuple[Words | Slot, ...], match: Match) -> Iterator[Match]:
        self._budget.spend()
        if not parts:
            yield match
            return
        part = parts[0]
        if match.end < len(self._words):
            for each in self._slot(part, match) if isinstance(part, Slot) else self._literal(part, match):
                yield from self._rest(parts[1:], each)
        if isinstance(part, Words) and part.optional:
            yield from self._rest(parts[1:], match)

    def _literal(self, part: Words, match: Match) -> Iterator[Match]:
        self._budget.spend(len(part.choices) // 8)
        words, at = self._words, match.end
        if not part.verb:
            for choice in part.choices:
                if words[at : at + len(choice)] == choice or (choice == ("is",) and words[at] == "'s"):
                    yield match._replace(end=at + len(choice))
            return
        if (at, match.implied) not in self._verbs:
            self._verbs[at, match.implied] = list(verbs_at(words, at, match.implied))
        for verb in self._verbs[at, match.implied]:
            for choice in part.choices:
                root, form = root_and_form(choice[0])
                end = verb.end + len(choice) - 1
                agrees = (
                    verb.tense in (Tense.PAST, Tense.PERFECT) if form == "past" else not (verb.bare and match.named)
                )
                if agrees and root == verb.root and words[verb.end : end] == choice[1:]:
                    yield match._replace(end=end, verb=verb, event=form == "past")

    def _slot(self, slot: Slot, match: Match) -> Iterator[Match]:
        at = match.end
        if slot.role == "subject" and not slot.kinds:
            if slot.possessive:
                for owner in owners(self._sentence, at):
                    yield match._replace(end=owner.end, filled=(*match.filled, ("subject", owner.name)))
                return
            if at not in self._subjects:
                self._budget.spend(at // 4)
                self._subjects[at] = [
                    Match(each.end, (("subject", each.name),), implied=each.implied, named=bool(each.name))
                    for each in subjects(self._sentence, at, self._opened)
                ]
            for each in self._subjects[at]:
                yield each._replace(filled=match.filled + each.filled) if match.filled else each
            return
        for kind in slot.kinds:
            self._budget.spend()
            for end, value in self._sentence.fillers(kind, at):
                if kind == "name" and self._only_describes(slot, at, end):
                    continue
                if not slot.possessive or self._words[end : end + 1] == ("'s",):
                    filled = (*match.filled, (slot.role, value)) if slot.role else match.filled
                    yield match._replace(end=end + 1 if slot.possessive else end, filled=filled)

    def _only_describes(self, slot: Slot, start: int, end: int) -> bool:
        """As in "my husband is Norwegian". But "his name is Christian", and "my favourite food is Thai"."""
        before = [word for word in self._words[max(start - 3, 0) : start] if word != "now"]
        if slot.role != "object" or not {"thing", "topic"}.isdisjoint(slot.kinds) or "name" in before:
            return False
        return before[-1:] in (["is"], ["'s"], ["are"]) and self._sentence.describes(start, end)
