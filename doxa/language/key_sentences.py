"""The sentences that carry what a text says."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import log

from doxa.language.words import terms

_SENTENCE = re.compile(r"\S.*?(?:[.!?\u2026]+[\"')\u201d]*(?=\s|\Z)|[\u3002\uff01\uff1f]+|$)", re.MULTILINE)
_SHARE, _SENTENCES, _CHARS = 0.6, 3, 400
_READ_CHARS = 20_000
_ASKING = 0.3
"""A question tells less than its words would in a statement."""


def rarities(texts: Iterable[str]) -> dict[str, float]:
    counts, total = Counter[str](), 0
    for text in texts:
        counts.update(set(terms(text[:_READ_CHARS])))
        total += 1
    return {term: log(1 + total / count) for term, count in counts.items()}


def gist(text: str, rarity: Mapping[str, float]) -> list[tuple[int, int]]:
    """The spans, in order, of the fewest sentences that hold most of the weight of its terms."""
    sentences = {
        found.span(): (set(terms(found[0])), _ASKING if "?" in found[0][-2:] else 1)
        for found in _SENTENCE.finditer(text, 0, _READ_CHARS)
        if len(found[0]) <= _CHARS
    }
    told, chosen = set[str](), list[tuple[int, int]]()

    def gain(span: tuple[int, int]) -> float:
        own, force = sentences[span]
        return force * sum(rarity.get(term, 1) for term in sorted(own - told))

    wanted, room = _SHARE * sum(map(gain, sentences)), _CHARS
    while wanted > 0 and len(chosen) < _SENTENCES:
        best = max((span for span in sentences if span[1] - span[0] <= room), key=gain, default=None)
        if not best or not gain(best):
            break
        wanted, room = wanted - gain(best), room - (best[1] - best[0])
        told |= sentences[best][0]
        chosen.append(best)
    return sorted(chosen)
