"""The names in a question."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from doxa.core import limits
from doxa.core.entity_names import USER
from doxa.core.text import fold
from doxa.language.spelling import plain_letters, without_accents
from doxa.language.words import STOP_WORDS, UNSPACED, terms, words
from doxa.queries.views import EntityView

MOST_NAMED = 8
SOMEONE = "someone"
"""The speaker, and the entity, that "I" means."""
_NAME_WORDS, _LOOKUPS = 12, 500
_RESPELT_CHARS = 40
_PART = re.compile(f"[{UNSPACED}]|[^\\s{UNSPACED}]+")
_IN_WORD = re.compile(f"[^\\W{UNSPACED}]")
_OUTER_PUNCTUATION = re.compile(r"^\W+|(?:['\u2019]s)?[?!.,;:)\]\"'\u2019\u201d\uff1f\u3002]*$")
_POSSESSIVE = re.compile(r"['\u2019]s$")

Named = dict[str, str]
"""The id of each entity that a question names, with the folded words that name it."""


def possible_names(text: str) -> list[str]:
    """Every run of a few words, as it stands and without the punctuation around it."""
    parts = list(_PART.finditer(text))
    found: dict[str, None] = {}
    for size in range(1, _NAME_WORDS + 1):
        for first, last in zip(parts, parts[size - 1 :], strict=False):
            run = text[first.start() : last.end()]
            for name in (run, _OUTER_PUNCTUATION.sub("", run), run.rstrip("?,"), _POSSESSIVE.sub("", run)):
                if name and _may_be_name(name, opens_text=first.start() == 0):
                    found[fold(name)] = None
    return [name for name in found if len(name) <= limits.NAME_CHARS][:_LOOKUPS]


def _may_be_name(word: str, opens_text: bool) -> bool:
    """A stop word may be one only if it has a capital that grammar does not explain, as "Will" can."""
    return word.lower() not in STOP_WORDS or (word[0].isupper() and word != "I" and not opens_text)


def longest(found: Iterable[tuple[str, str]]) -> Named:
    """From pairs of a name and an id. "York" is not named by "New York"."""
    named: Named = {}
    for key, id in sorted(found, key=lambda each: (-len(each[0]), each[0])):
        if len(named) < MOST_NAMED and not any(set(words(key)) < set(words(other)) for other in named.values()):
            named[id] = key
    return named


def named_in_part(text: str, entities: Iterable[EntityView]) -> Named:
    """Capitalised words name an entity if they are part of its name and of no other: "Ada" for Ada Example."""
    runs: list[list[str]] = [[]]
    for part in text.split():
        word = _OUTER_PUNCTUATION.sub("", part)
        capitalised = word[:1].isupper() and word.lower() not in STOP_WORDS
        naming = capitalised or (runs[-1] and word.isdigit())
        if naming:
            runs[-1].append(word)
        if runs[-1] and not (naming and part.endswith(word)):
            runs.append([])
    names = {each.id: set(terms(each.name)) for each in set(entities)} if runs[0] else {}
    named: Named = {}
    for run in map(" ".join, runs[:MOST_NAMED]):
        own = set(terms(run))
        fitting = [id for id, name in names.items() if own and own <= name]
        if len(fitting) == 1:
            named[fitting[0]] = fold(run)
    return named


def capitalised(text: str, names: Iterable[str]) -> dict[str, str]:
    """The first few of these folded names whose words all have a capital in the text, each in plain letters."""
    capitals = {fold(word) for word in re.findall(r"\w+", text) if word[0].isupper()} - STOP_WORDS
    whole = (name for name in names if len(name) <= _RESPELT_CHARS and capitals.issuperset(re.split("[ -]", name)))
    return {name: _plain(name) for name in islice(whole, MOST_NAMED)}


def respelt(text: str, names: dict[str, str], known: Collection[str]) -> str:
    """With "Søren" for "Soren", if that is the only known name with the same plain letters."""
    for name, plain in names.items():
        fitting = [each for each in known if _plain(each) == plain]
        if len(fitting) == 1:
            pattern = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
            title = fitting[0].title()
            text = (title if fold(title) == fitting[0] else fitting[0]).join(pattern.split(text))
    return text


def _plain(name: str) -> str:
    return plain_letters(without_accents(name))


def anonymous(text: str, names: Iterable[str]) -> str:
    """Folded, with "someone" for each name, which would else make up most of its meaning."""
    text = fold(text)
    for name in sorted(names, key=len, reverse=True):
        if name == USER:
            text = re.sub(r"\bmy\b", f"{USER}'s", re.sub(r"\b(i|me)\b", USER, text))
        text = _without(name, text)
    return text


def _without(name: str, text: str) -> str:
    """Whole words only. A pattern made for the name would take longer to compile than a search takes to run."""
    parts, done, at = list[str](), 0, text.find(name)
    while name and at >= 0:
        end = at + len(name)
        if (at and _IN_WORD.match(text, at - 1)) or _IN_WORD.match(text, end):
            at = text.find(name, at + 1)
        else:
            parts += text[done:at], SOMEONE
            done, at = end, text.find(name, end)
    return "".join(parts) + text[done:]
