"""Gives the passages that an earlier release stored the terms that this one searches by. No vector changes."""

from itertools import islice

from doxa.language.spelling import plain_letters
from doxa.language.words import TERMS_VERSION, stem, terms, terms_among, written_words
from doxa.operations.cypher_files import cypher
from doxa.store.database import Connection

_PASSAGES_AT_ONCE = 500


def spaces_with_old_terms(connection: Connection, space: str | None) -> list[str]:
    """Of one space or of all."""
    return [row["name"] for row in connection.stream(cypher("old_terms"), space=space, version=TERMS_VERSION)]


def reindex(connection: Connection, space: str) -> None:
    """Each batch changes the space's count of terms with it, so this can be interrupted and repeated."""
    changes = (
        {"handle": row["handle"], "old": row["words"], "new": new}
        for row in connection.stream(cypher("passages_to_reindex"), space=space)
        if (new := " ".join(_new_terms(row["text"] or "", row["words"].split()))) != row["words"]
    )
    while batch := list(islice(changes, _PASSAGES_AT_ONCE)):
        connection.restart_time_limit()
        connection.run(cypher("reindex_passages"), space=space, rows=batch)
    connection.restart_time_limit()
    connection.run(cypher("mark_reindexed"), space=space, version=TERMS_VERSION)


def _new_terms(text: str, stored: list[str]) -> list[str]:
    """The stored terms are those of the text, and then those of its paths or of its predicate's inverse."""
    earlier = terms_among(written_words(text))
    if stored[: len(earlier)] == earlier:
        return terms(text) + list(map(_new_term, stored[len(earlier) :]))
    return list(map(_new_term, stored))


def _new_term(term: str) -> str:
    plain = plain_letters(term)
    return term if plain == term else stem(plain)
