"""Brings up to date the dates that release 0.1.0 stored as text, each spelling a value of its own."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from doxa.core.text import spelling_key
from doxa.core.values import VALUES_VERSION, ValueType, value_key
from doxa.ingest.commit.records import value_properties
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.transaction import run_write
from doxa.ingest.mutations.refile_claims import refile_claims
from doxa.operations.cypher_files import cypher
from doxa.store.database import Connection
from doxa.store.delta import encoded

_AT_ONCE = 1000

_Spellings = dict[str, list[str]]
"""For each spelling of one value, the live claims that have it."""


def spaces_with_old_values(connection: Connection, space: str | None) -> list[str]:
    """Of one space or of all."""
    return [row["name"] for row in connection.stream(cypher("old_values"), space=space, version=VALUES_VERSION)]


def type_dates(connection: Connection, space: str) -> None:
    """It can be interrupted and repeated. It makes a commit only where one date has several spellings."""
    by_key: dict[str, _Spellings] = defaultdict(lambda: defaultdict(list))
    rows = connection.stream(cypher("possible_dates"), space=space)
    while batch := list(islice(rows, _AT_ONCE)):
        changes = []
        for row in batch:
            properties = value_properties(space, row["value"], ValueType(row["datatype"], row["language"]))
            changes.append({"handle": row["handle"], "given": encoded(properties)[0]})
            if row["live"] and not ValueType(row["datatype"], row["language"]).distinction:
                by_key[value_key(row["value"])][row["value"]].append(row["claim"])
        connection.restart_time_limit()
        connection.run(cypher("type_dates"), space=space, rows=changes)
    misfiled = (each for key, each in by_key.items() if any(spelling_key(text) != key for text in each))
    for ids, meeting in _batches(misfiled):
        connection.restart_time_limit()
        run_write(
            Request.checked(connection, space, "All spellings of a date are one value"), refile_claims(ids, meeting)
        )
    connection.restart_time_limit()
    connection.run(cypher("mark_dates_typed"), space=space, version=VALUES_VERSION)


def _batches(values: Iterable[_Spellings]) -> Iterator[tuple[Collection[str], Collection[str]]]:
    """The ids of claims, and those among them whose value has several spellings. No value is in two batches."""
    ids, meeting = set[str](), set[str]()
    for spellings in values:
        own = [id for claims in spellings.values() for id in claims]
        ids.update(own)
        meeting.update(own if len(spellings) > 1 else ())
        if len(ids) >= _AT_ONCE:
            yield ids, meeting
            ids, meeting = set(), set()
    if ids:
        yield ids, meeting
