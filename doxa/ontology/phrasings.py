"""Reads and checks the phrasings and word lists of an ontology."""

import re
from collections import defaultdict
from collections.abc import Collection

from rdflib import Literal, Node, URIRef

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.properties import Phrasing
from doxa.core.text import fold_predicate
from doxa.language.extraction import templates
from doxa.language.extraction.templates import Slot, check_template
from doxa.language.extraction.tokens import words_in
from doxa.ontology.axioms import Axioms
from doxa.ontology.vocabulary import DOXA, PHRASINGS, short


def check_count(axioms: Axioms) -> None:
    count = sum(len(axioms.pairs(term)) for term in PHRASINGS)
    limits.at_most("Phrasings", count, templates.PHRASINGS, "Join those that are alike with (one|other).")


def read_phrasing(term: Node, value: Node, lists: Collection[str], two_sided: bool) -> Phrasing:
    text = " ".join(str(value).split())
    try:
        if not isinstance(value, Literal):
            raise bad_input("It is not text. Put it in quotes.")
        parts = check_template(text, lists, term == DOXA.saysNothing).parts
        if two_sided and any(isinstance(each, Slot) and each.role == "value" for each in parts):
            raise bad_input("A property that is symmetric or has an inverse cannot have a {value}. Write {object}.")
    except DoxaError as error:
        raise error.within(f"{short(term)} {shown(text)}") from None
    return Phrasing(PHRASINGS[term], text)


def word_lists(axioms: Axioms) -> dict[str, list[str]]:
    """By local name, so that a space adds to a built-in list from any namespace."""
    lists, count = defaultdict[str, set[str]](set), 0
    for subject, value in axioms.pairs(DOXA.words):
        name = fold_predicate(re.split("[#/:]", str(subject))[-1])
        if not isinstance(subject, URIRef) or not isinstance(value, Literal) or not name or name in templates.ROLES:
            raise bad_input(
                f"doxa:words of {shown(str(subject))} needs a name that is no slot's, and text. "
                'Write it like :car doxa:words "Volvo | Land Rover".'
            )
        entries = [entry for each in str(value).split("|") if (entry := " ".join(each.split()))]
        limits.at_most("Listed words", count := count + len(entries), templates.LISTED_WORDS, "Use {name} or {thing}.")
        for entry in entries:
            what = f"Words in the entry {shown(entry)}"
            limits.at_most(what, len(words_in(entry)), templates.ENTRY_WORDS, "Put | between entries.")
        lists[name].update(entries)
    return {name: sorted(entries) for name, entries in lists.items()}
