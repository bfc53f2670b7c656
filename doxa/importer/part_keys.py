"""Gives the new parts of a document their keys, and leaves out those that were withdrawn from it."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from doxa.importer.readers.documents.parts import Part
from doxa.importer.stored_documents import StoredDocument, StoredDocuments

_SAMPLE = 3
_MOST_TRIALS = 10_000


class MarkedPart(NamedTuple):
    part: Part
    mark: str
    words: str
    """As those of a `StoredPart`."""
    bare_mark: str
    """That of the block which it is in."""
    replaces: bool = False
    """It takes the place of a stored part that has its words under other headings."""


def keyed(parts: list[MarkedPart], document: StoredDocument, stored: StoredDocuments) -> list[tuple[str, MarkedPart]]:
    keys = [document.new_key(each.words) for each in parts]
    bare_keys = [f"turn:{document.bare_tag}:{each.bare_mark}" for each in parts]
    unlisted = [key for key in dict.fromkeys(bare_keys) if key not in document.keys] if document.bare_tag else []
    if not (document.keys or stored.taken_keys([*unlisted[:_SAMPLE], *keys[:_SAMPLE]])):
        return list(zip(keys, parts, strict=True))
    taken, withdrawn = stored.taken_keys([*unlisted, *keys]), defaultdict[str, list[str]](list)
    while clashing := [n for n, key in enumerate(keys) if key in taken]:
        for n in clashing:
            withdrawn[parts[n].words].append(keys[n])
            keys[n] = document.new_key(parts[n].words)
        taken |= stored.taken_keys(keys[n] for n in clashing)
    left_out = _withdrawn_texts(parts, withdrawn, stored)
    return [
        (key, each)
        for key, bare_key, each in zip(keys, bare_keys, parts, strict=True)
        if bare_key not in taken and (each.replaces or each.part.text not in left_out)
    ]


def _withdrawn_texts(parts: list[MarkedPart], withdrawn: dict[str, list[str]], stored: StoredDocuments) -> set[str]:
    """`withdrawn` has the keys by their words. If it cannot be told which parts with those words they were, all are."""
    texts, found = defaultdict[str, set[str]](set), set[str]()
    for each in parts:
        if each.words in withdrawn and not each.replaces:
            texts[each.words].add(each.part.text)
    for words, alike in texts.items():
        keys = withdrawn[words]
        trials = list(product(keys, alike)) if len(keys) < len(alike) <= _MOST_TRIALS / len(keys) else []
        same = set(trials).difference(stored.conflicts(trials))
        found |= {text for _, text in same} if len(same) == len(keys) else alike
    return found
