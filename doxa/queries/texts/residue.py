"""Where some words still stand in a space, at any revision."""

import json
from collections.abc import Collection, Iterator
from enum import Enum
from typing import Any, NamedTuple

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.source_mapping import read_mapping
from doxa.core.text import texts_in
from doxa.language.phrase_search import PhraseSearch
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot

_EXCERPT_MARGIN = 40


class Place(Enum):
    OBSERVATION = "observations"
    EVIDENCE = "statements"
    ENTITY = "entities"
    SOURCE = "sources"
    COMMENT = "comments"
    EDGE = "edges"
    ONTOLOGY = "ontologies"
    LOG = "logs"
    AUTHOR = "authors"


class Residue(NamedTuple):
    place: Place
    id: str
    field: str
    excerpt: str | None
    """None for an observation that has none of the words, but in which something erased was found."""


_PAGE_SIZES = {Place.ONTOLOGY: 20, Place.OBSERVATION: 200}
"""Of the places whose texts can be long."""
_PAGE_SIZE = 5000


class StoredTexts(NamedTuple):
    id: str
    by_field: dict[str, Any]


def stored_texts(snapshot: Snapshot, place: Place) -> Iterator[StoredTexts]:
    after, limit = "", _PAGE_SIZES.get(place, _PAGE_SIZE)
    while rows := snapshot.run(cypher("texts", texts=place.value), after=after, limit=limit):
        snapshot.connection.restart_time_limit()  # the whole may take longer than a read
        yield from (StoredTexts(row["id"], row["texts"]) for row in rows)
        after = rows[-1]["key"]


def residue(
    snapshot: Snapshot, phrases: Collection[str], shared: Collection[str], first: int
) -> tuple[list[Residue], int]:
    """The first few, and their number."""
    snapshot.connection.caller.require(Scope.ADMIN, "Searching for residue")
    limits.check_page(first)
    search, found, count, unreported = PhraseSearch(phrases), list[Residue](), 0, set(shared)
    places = list(Place) if phrases else []
    for place in places:
        for stored in stored_texts(snapshot, place):
            if match := _first_match(search, place, stored):
                if count < first:
                    found.append(match)
                count += 1
                unreported.discard(stored.id)
    found += (Residue(Place.OBSERVATION, id, "text", None) for id in sorted(unreported))
    return found[:first], count + len(unreported)


def _first_match(search: PhraseSearch, place: Place, stored: StoredTexts) -> Residue | None:
    for field, value in stored.by_field.items():
        if field in ("metadata", "rdf") and value:
            value = json.loads(value)
        elif field == "mapping":
            value = list(read_mapping(value).texts())
        for text in texts_in(value):
            for start, end in search.spans(text):
                excerpt = text[max(0, start - _EXCERPT_MARGIN) : end + _EXCERPT_MARGIN]
                return Residue(place, stored.id, field, " ".join(excerpt.split()))
    return None
