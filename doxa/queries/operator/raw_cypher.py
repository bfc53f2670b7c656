"""Read-only Cypher for operators, and the named inspection queries."""

import base64
import json
import math
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import neo4j
from neo4j.exceptions import ClientError
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import DateTime, Duration

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.text import check_filled
from doxa.queries.operator.read_only import check_plan
from doxa.store.database import Connection, translated_errors


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[object]]
    truncated: bool


class Inspection(NamedTuple):
    name: str
    description: str
    parameters: list[str]
    statement: str


@cache
def inspections() -> list[Inspection]:
    return sorted(_inspection_files())


def _inspection_files() -> Iterator[Inspection]:
    for file in files(__package__).joinpath("inspections").iterdir():
        text = file.read_text(encoding="utf-8")
        parameters = list(dict.fromkeys(re.findall(r"\$(\w+)", text)))
        yield Inspection(file.name.removesuffix(".cypher"), text.splitlines()[0].removeprefix("// "), parameters, text)


def run_cypher(
    connection: Connection, statement: str, parameters: Mapping[str, object], rows: int, seconds: float
) -> Table:
    """Runs it only if its plan reads and nothing else; and then in a read transaction that is rolled back."""
    connection.caller.require_everything("Cypher")
    check_filled("The statement", statement, limits.CYPHER_CHARS)
    if rows < 1 or not 0 < seconds < math.inf:
        raise bad_input(f"The limits are {rows} rows and {seconds} seconds. Give two numbers above 0.")
    limits.at_most("Rows", rows, limits.CYPHER_ROWS, "Page with SKIP and LIMIT.")
    limits.at_most("Seconds", math.ceil(seconds), limits.CYPHER_SECONDS, "Lower the time limit.")
    try:
        with (
            translated_errors(connection.database),
            connection.database.session(neo4j.READ_ACCESS, min(rows + 1, 1000)) as session,
        ):
            transaction = session.begin_transaction(timeout=seconds)
            try:
                summary = transaction.run("EXPLAIN " + statement, dict(parameters)).consume()
                check_plan(summary.query_type, summary.plan)
                return _table(transaction.run(statement, dict(parameters)), rows)
            finally:
                transaction.close()
    except ClientError as error:
        raise bad_input(f"Neo4j refused the statement: {error.message}") from None
    except (OverflowError, UnicodeError, ValueError) as error:
        raise bad_input(f"A parameter or result cannot be converted ({error}). Pass it as a string.") from None


def _table(result: neo4j.Result, most: int) -> Table:
    rows: list[list[object]] = []
    size = 0
    for record in result:
        row = [_plain(value) for value in record]
        size += len(json.dumps(row))
        if len(rows) == most or size > limits.CYPHER_RESULT_BYTES:
            return Table(list(result.keys()), rows, True)
        rows.append(row)
    return Table(list(result.keys()), rows, False)


def _plain(value: Any) -> object:
    """As JSON."""
    match value:
        case Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case Relationship():
            return {"type": value.type, "properties": _plain(dict(value))}
        case Path():
            return {"nodes": _plain(list(value.nodes)), "relationships": _plain(list(value.relationships))}
        case DateTime():
            return re.sub(r"\.?0*\+00:00$", "Z", value.iso_format()) if value.tzinfo else value.iso_format()
        case Duration():
            return value.iso_format()
        case Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case dict():
            return {key: _plain(each) for key, each in value.items()}
        case list():
            return [_plain(each) for each in value]
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case float() if not math.isfinite(value):
            return str(value)
        case None | str() | int() | float():
            return value
    return str(value)
