"""Tells blank nodes apart by what their file says of them, so that a change elsewhere in the file renames none.

A *cluster* is a set of blank nodes that triples connect, with all the triples that have one of them. Its digest is of
those triples, with the nodes numbered in an order that does not depend on the file's. Two clusters that differ never
share a digest. rdflib's canonical form would do too, but its time is quadratic for a chain, and has no bound.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rdflib import BNode, Literal, Node

from doxa.core.text import fold, hash_of
from doxa.importer.readers.rdf_graph import TYPE, Triples, holds_member
from doxa.ontology.syntax import Axiom

_ROUNDS = 8
"""Nodes that look alike for so many steps around them are numbered in the file's order."""

_Touching = Mapping[Node, list[Axiom]]


class Blank(NamedTuple):
    scope: str
    number: int

    @property
    def key(self) -> str:
        return f"{key_prefix(self.scope)}{self.number}"


def key_prefix(scope: str) -> str:
    return f"_:{scope}-"


def by_cluster(triples: Triples, source: str) -> dict[Node, Blank]:
    """Equal clusters are counted, as equal rows are. A node that only holds a list together is in none."""
    touching = defaultdict[Node, list[Axiom]](list)
    for triple in dict.fromkeys(_flattened(triples)):
        for node in _blanks_in(triple):
            touching[node].append(triple)
    found: dict[Node, Blank] = {}
    seen = Counter[str]()
    for node in touching:
        if node not in found:
            numbers = _numbered(_reached(node, touching), touching)
            own = {triple for each in numbers for triple in touching[each]}
            digest = hash_of(fold(source), sorted(_spelt(triple, numbers) for triple in own))
            seen[digest] += 1
            scope = hash_of(digest, seen[digest])
            found.update((each, Blank(scope, number)) for each, number in numbers.items())
    return found


def by_file(triples: Triples, source: str) -> tuple[str, dict[Node, int]]:
    """The scope and the numbers that release 0.1.0 gave. Any change to the file's triples gives another scope."""
    numbers: dict[Node, int] = {}
    for triple in triples:
        for node in _blanks_in(triple):
            numbers.setdefault(node, len(numbers) + 1)
    hashed = hashlib.blake2b(ascii(source).encode(), digest_size=16)
    for triple in triples if numbers else ():
        hashed.update(ascii([numbers.get(node) or str(node) for node in triple]).encode())
    return hashed.hexdigest() if numbers else "", numbers


def _flattened(triples: Triples) -> Iterator[Axiom]:
    """With a triple for each member of a list, as the claims have it, so that a list does not join its members."""
    for subject, predicate, object in triples:
        if not (triples.is_collection(subject) and (predicate == TYPE or holds_member(predicate))):
            yield from ((subject, predicate, member) for member in triples.members(object))


def _blanks_in(triple: Axiom) -> list[Node]:
    return [node for node in (triple[0], triple[2]) if isinstance(node, BNode)]


def _reached(start: Node, touching: _Touching) -> dict[Node, int]:
    """Numbered breadth first, along each node's triples in their order."""
    numbers, waiting = {start: 1}, [start]
    for node in waiting:
        for other in (each for triple in touching[node] for each in _blanks_in(triple)):
            if other not in numbers:
                numbers[other] = len(numbers) + 1
                waiting.append(other)
    return numbers


def _numbered(cluster: dict[Node, int], touching: _Touching) -> dict[Node, int]:
    if len(cluster) == 1:
        return cluster
    colours = _colours(cluster, touching)
    sizes = Counter(colours.values())
    ordered = {node: sorted(touching[node], key=lambda it: (it[0] == node, _spelt(it, colours))) for node in cluster}
    return _reached(min(cluster, key=lambda node: (sizes[colours[node]], colours[node])), ordered)


def _colours(cluster: Iterable[Node], touching: _Touching) -> dict[Node, str]:
    """Colour refinement: each round tells nodes apart by their triples, and by the colours of their neighbours."""
    colours, count = dict.fromkeys(cluster, ""), 1
    for _ in range(_ROUNDS):
        colours = {
            node: hash_of(sorted((triple[0] == node, _spelt(triple, colours)) for triple in touching[node]))
            for node in colours
        }
        before, count = count, len(set(colours.values()))
        if count in (before, len(colours)):
            break
    return colours


def _spelt(triple: Axiom, labels: Mapping[Node, object]) -> tuple[str, ...]:
    return tuple(_term(node, labels) for node in triple)


def _term(node: Node, labels: Mapping[Node, object]) -> str:
    if isinstance(node, Literal):
        return f'"{node.language or ""} {node.datatype or ""} {node}'
    return f"_{labels.get(node)}" if isinstance(node, BNode) else f"<{node}"
