"""English words that say more than the relation that they stand for, as "mother" says more than "parent"."""

import re

from doxa.language.words import stem, words

_FAMILIES = (
    "mother mom mum mommy mummy | father dad daddy",
    "son | daughter",
    "sister | brother",
    "wife wives girlfriend | husband boyfriend",
    "cousin | aunt auntie | uncle | niece | nephew | grandmother grandma granny | grandfather grandpa grandad | "
    "grandson | granddaughter",
    "dog puppy pup labrador retriever beagle poodle terrier corgi husky pug bulldog dachshund collie greyhound | "
    "cat kitten kitty | rabbit bunny | hamster | parrot budgie | turtle tortoise | snake | lizard gecko | ferret | "
    "horse pony | goldfish",
)
"""For each relation, the senses that exclude one another, each with its words."""
_SENSES = {
    stem(word): (family, sense)
    for family, senses in enumerate(_FAMILIES)
    for sense, own in enumerate(senses.split("|"))
    for word in own.split()
}
_CLAUSE_END = re.compile(r"[.;!?]\s|\b(?:and|but)\b")


def is_narrow(term: str) -> bool:
    return term in _SENSES


def bears_out(text: str, word: str) -> bool | None:
    """True if it has that word or one of the same sense, False if one that excludes it. None for neither or both."""
    family, sense = _SENSES[stem(word)]
    found = (_SENSES[term] for term in map(stem, words(text)) if term in _SENSES)
    agreeing = {own == sense for of, own in found if of == family}
    return agreeing.pop() if len(agreeing) == 1 else None


def said_of(name: str, quote: str) -> str:
    """The clauses that may say what the one named is. "Ada's sister is Maya" says that of Maya, and not of Ada."""
    own = "|".join(map(re.escape, name.split()))
    named = re.compile(rf"(?<!\w)(?:{own})(?!\w)", re.IGNORECASE)
    owning = re.compile(rf"(?<!\w)(?:(?:{own})(?:['\u2019]s| has| had)|of (?:{own}))(?!\w)", re.IGNORECASE)
    return " ".join(each for each in _CLAUSE_END.split(quote) if named.search(each) and not owning.search(each))
