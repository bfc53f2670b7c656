"""Where some words still stand in a space, at any revision."""

import json
from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.text import texts_in
from doxa.language.phrase_search import PhraseSearch
from doxa.queries.files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.store.rows import Row

_AROUND = 40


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


def stored_texts(snapshot: Snapshot, place: Place) -> Iterator[Row]:
    after, limit = "", 20 if place is Place.ONTOLOGY else 200 if place is Place.OBSERVATION else 5000
    while rows := snapshot.run(cypher("texts", texts=place.value), after=after, limit=limit):
        snapshot.connection.restart_time_limit()  # the whole may take longer than a read
        yield from (row[1:] for row in rows)
        after = rows[-1][0]


def residue(
    snapshot: Snapshot, phrases: Collection[str], shared: Collection[str], first: int
) -> tuple[list[Residue], int]:
    """The first few, and their number."""
    snapshot.connection.caller.require(Scope.ADMIN, "Searching for residue")
    limits.check_page(first)
    search, found, count, unreported = PhraseSearch(phrases), list[Residue](), 0, set(shared)
    for place in Place if phrases else ():
        for id, fields in stored_texts(snapshot, place):
            if fields.get("metadata"):
                fields["metadata"] = json.loads(fields["metadata"])
            texts = ((name, text) for name, value in fields.items() for text in texts_in(value))
            if hit := next(((name, text, span) for name, text in texts for span in search.spans(text)), None):
                name, text, (start, end) = hit
                excerpt = " ".join(text[max(0, start - _AROUND) : end + _AROUND].split())
                found += [Residue(place, id, name, excerpt)] * (count < first)
                count += 1
                unreported.discard(id)
    found += (Residue(Place.OBSERVATION, id, "text", None) for id in sorted(unreported))
    return found[:first], count + len(unreported)
