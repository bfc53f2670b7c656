"""Text as keywords and as passages. Stored passages hold these terms, so changing them needs a new version."""

import re
import threading
from functools import lru_cache

import Stemmer

from doxa.language.spelling import plain_letters, without_accents, without_colour_codes

TERMS_VERSION = 2
"""A space says which version its passages have. `operations/spaces/reindex.py` brings older ones up to date."""
PASSAGE_CHARS = 900
"""About as much English as the default embedding model reads."""
_TERM_CHARS = 40

# Scripts that are written without spaces: Han, kana, Hangul, Thai.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"
_WORD = re.compile(f"([{UNSPACED}]+)|((?:(?![{UNSPACED}])[^\\W_]|[\u0900-\u0dff])+(?:\\+\\+|#(?!\\w))?)")
_CLITIC = re.compile(r"(?<=\w)['\u2019](?:s|d|m|ll|re|ve)\b", re.IGNORECASE)
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_BREAKS = [re.compile(each) for each in (r"\n\s*\n", r"[.!?]\s|[\n\u3002\uff01\uff1f]", r"\s")]

STOP_WORDS = frozenset(
    (
        "a about after all also am an and any are as at be been being both but by can could did do does doing don "
        "each for from had has have having he her here hers him his how i if in into is it its just me might more "
        "most much my of on or other our ours out over own she should so some such t than that the their theirs "
        "them then there these they this those through to too up us very was we were what when where which while "
        "who whom whose why will with would you your yours"
    ).split()
)
_IRREGULAR = {
    form: forms.split()[0]
    for forms in (
        "become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch "
        "caught, child children, choose chose chosen, come came, draw drew drawn, drink drank drunk, drive drove "
        "driven, eat ate eaten, fall fell fallen, feel felt, find found, fly flew flown, forget forgot forgotten, "
        "get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hold held, keep kept, "
        "know knew known, lose lost, make made, man men, meet met, pay paid, person people, ride rode ridden, run "
        "ran, say said, see saw seen, sell sold, send sent, sing sang sung, sit sat, sleep slept, speak spoke "
        "spoken, spend spent, swim swam, take took taken, teach taught, tell told, think thought, wear wore worn, "
        "win won, woman women, write wrote written"
    ).split(", ")
    for form in forms.split()
}
IRREGULAR_PAST = frozenset(_IRREGULAR.keys() - _IRREGULAR.values() - {"children", "goes", "men", "people", "women"})
_local = threading.local()


def words(text: str) -> list[str]:
    """As a terminal would show them, folded, and with plain Latin letters."""
    found = written_words(without_colour_codes(text))
    return found if text.isascii() else list(map(plain_letters, found))


def written_words(text: str) -> list[str]:
    """Folded, and without accents. A run of unspaced script gives each character and each pair."""
    if not text.isascii():
        text = without_accents(text)
    found = []
    for run, word in _WORD.findall(_CLITIC.sub("", text)):
        if run:
            found += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
        else:
            found.append(word.casefold()[:_TERM_CHARS])
            if not word.islower() and len(parts := _HUMP.split(word)) > 1:
                found += (part.casefold()[:_TERM_CHARS] for part in parts)
    return found


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english", 0)  # one must not be shared between threads
    return str(_local.stemmer.stemWord(_IRREGULAR.get(word, word)))


def terms(text: str) -> list[str]:
    return terms_among(words(text))


def terms_among(found: list[str]) -> list[str]:
    """Stop words count only in a text that has nothing else."""
    return [stem(word) for word in [word for word in found if word not in STOP_WORDS] or found]


@lru_cache(maxsize=4096)
def spoken(predicate: str) -> str:
    """`livesIn` and `work:lives_in` as "lives in"."""
    local = re.split("[:/#]", predicate.rstrip(">"))[-1] or predicate
    return " ".join(_HUMP.sub(" ", local).replace("_", " ").replace("-", " ").lower().split())


def passages(text: str, most: int | None = None) -> list[tuple[int, int]]:
    """Spans that cover the text, cut at a paragraph, sentence or word where one is near."""
    spans, start = [], 0
    most = most or (PASSAGE_CHARS // 3 if re.search(f"[{UNSPACED}]{{8}}", text) else PASSAGE_CHARS)
    while len(text) - start > most:
        size = min(most, (len(text) - start) * 2 // 3)  # so that the last is no scrap
        cuts = ([each.end() for each in pattern.finditer(text, start + size // 2, start + size)] for pattern in _BREAKS)
        end = next((found[-1] for found in cuts if found), start + size)
        spans.append((start, end))
        start = end
    return [*spans, (start, len(text))]
