"""An ontology's phrasings, filed under a word that each needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from doxa.core.properties import Phrasing, Property
from doxa.language.extraction.matcher import StepBudget
from doxa.language.extraction.templates import Slot, Template, Words, parse_template
from doxa.language.extraction.tokens import Phrases, words_in
from doxa.language.extraction.verbs import root_and_form
from doxa.language.words import STOP_WORDS

_ANY = ""


class Rule(NamedTuple):
    property: Property
    """For a phrasing with {only}, it has one value at a time, so that the same care is taken in reading it."""
    phrasing: Phrasing
    template: Template
    needs: tuple[tuple[frozenset[str], ...], ...]
    """For each part, sets of roots. A sentence that fits has a root from one of them."""


class Phrasebook:
    def __init__(self, properties: Iterable[Property], word_lists: Mapping[str, Iterable[str]]) -> None:
        self.lists = {name: Phrases("|".join(entries)) for name, entries in word_lists.items()}
        self._rules: list[Rule] = []
        self._by_root: dict[str, list[int]] = defaultdict(list)
        listed = {name: _roots(map(words_in, entries)) for name, entries in word_lists.items()}
        for property in properties:
            for phrasing in property.phrasings:
                template = parse_template(phrasing.template)
                needed = [each for each in template.parts if each.needs_words]
                written = sorted((_roots(each.choices) for each in needed if isinstance(each, Words)), key=_commonness)
                needs: list[tuple[frozenset[str], ...]] = [(each,) for each in written[1:]]
                needs += (tuple(listed[kind] for kind in each.kinds) for each in needed if isinstance(each, Slot))
                for root in written[0] if written else (_ANY,):
                    self._by_root[root].append(len(self._rules))
                as_read = replace(property, functional=True) if template.replaces else property
                self._rules.append(Rule(as_read, phrasing, template, tuple(needs)))

    def rules_for(self, words: Iterable[str], budget: StepBudget) -> list[Rule]:
        roots = {root_and_form(word)[0] for word in words}
        if "'s" in roots:
            roots |= {"be", "have"}
        filed = {number for root in (*roots, _ANY) for number in self._by_root.get(root, ())}
        budget.spend(len(filed) // 4)
        rules = (self._rules[number] for number in sorted(filed))
        return [each for each in rules if not any(all(map(roots.isdisjoint, need)) for need in each.needs)]


def _roots(choices: Iterable[tuple[str, ...]]) -> frozenset[str]:
    """Of the most telling word of each."""
    return frozenset(
        root_and_form(max(each, key=lambda word: (word not in STOP_WORDS, len(word))))[0] for each in choices
    )


def _commonness(roots: frozenset[str]) -> int:
    return sum(root in STOP_WORDS or not root.isalpha() for root in roots)
