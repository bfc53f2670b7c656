"""YAGO11k with second spellings planted for some of its entities, as two sources would give them."""

import csv
import random
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from doxa.core.text import fold

PLANTED = 400


def variant(name: str, chance: random.Random) -> str:
    """One of those that fit the name: plain letters, no punctuation, a typo, an initial, or no middle name."""
    words, at = name.split(), chance.randrange(1, len(name) - 1)
    forms = [
        unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode(),
        " ".join(re.sub(r"[^\w ]", " ", name.replace(".", "")).split()),
        chance.choice((name[:at] + name[at + 1 :], name[:at] + name[at + 1] + name[at] + name[at + 2 :])),
    ]
    if len(words) in (2, 3) and all(word.isalpha() and word.istitle() for word in words):
        forms.append(f"{words[0][0]}. {words[1]}" if len(words) == 2 else f"{words[0]} {words[2]}")
    return chance.choice([each for each in forms if fold(each) != fold(name)] or [name])


def planted(data: Path, seed: int) -> tuple[list[dict[str, str]], set[frozenset[str]]]:
    """Half of an entity's facts move to its variant. For every other entity, one more is said of both."""
    (path,) = (data / "yago11k").glob("*.csv")
    with path.open(encoding="utf-8", newline="") as file:
        rows = [{name: row[name] for name in ("subject", "predicate", "object")} for row in csv.DictReader(file)]
    places, chance, pairs = defaultdict(list), random.Random(seed), set[frozenset[str]]()
    for row in rows:
        for end in ("subject", "object"):
            places[row[end]].append((row, end))
    taken = set(map(fold, places))
    for name in chance.sample(sorted(name for name, own in places.items() if len(own) >= 4 and len(name) > 5), PLANTED):
        if fold(other := variant(name, chance)) not in taken:
            (kept, end), *rest = chance.sample(places[name], len(places[name]))
            rows += [kept | {end: other}] * (len(pairs) % 2)
            for row, end in rest[::2]:
                row[end] = other
            taken.add(fold(other))
            pairs.add(frozenset((fold(name), fold(other))))
    return rows, pairs
