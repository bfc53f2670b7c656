"""Checks that a database is fit for Doxa, and brings it up to date by numbered migrations.

A migration is a file of statements that are each safe to repeat, so one that was interrupted, or
that two servers run at once, still ends in the same state.
"""

import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import chain

from neo4j.exceptions import ClientError

from doxa.core.errors import conflict, unavailable
from doxa.store.cypher import PREFIX, CypherFiles
from doxa.store.database import Connection, Database, Interrupted, translated_errors

OLDEST_NEO4J = (2026, 1)
_FILES = CypherFiles(__package__)
_CREATION = re.compile(r"CREATE [A-Z ]+ (?P<name>\w+) IF NOT EXISTS.*", re.DOTALL)


def migrations() -> list[list[str]]:
    folder = files(__package__).joinpath("migrations")
    texts = [file.read_text(encoding="utf-8") for file in sorted(folder.iterdir(), key=lambda file: file.name)]
    return [list(filter(str.strip, re.sub(r"//.*", "", text).split(";"))) for text in texts]


def prepare(database: Database, wait_seconds: float, steps: Sequence[Sequence[str]] = ()) -> None:
    """Waits that long for a Neo4j that is still starting."""
    deadline = time.monotonic() + wait_seconds
    while True:
        try:
            with database.connect() as connection:
                check_version(_components(connection))
                _migrate(connection, steps or migrations())
                if not steps and (missing := missing_indexes(index_states(connection))):
                    change_schema(database, (PREFIX + statement for statement in missing.values()))
                return
        except Interrupted as error:
            if time.monotonic() > deadline:
                raise unavailable(
                    f"Cannot reach Neo4j at {database.address.uri} ({type(error.__cause__).__name__}). "
                    "Check that it runs, and DOXA_NEO4J_URI."
                ) from None
            time.sleep(0.2)


def _components(connection: Connection) -> dict[str, list[str]]:
    """This one statement must parse on any Neo4j, so it has no CYPHER 25 in front."""
    rows = connection.run(_FILES.load("components").removeprefix(PREFIX))
    return {row["name"]: row["versions"] for row in rows}


def neo4j_version(connection: Connection) -> str:
    return _components(connection)["Neo4j Kernel"][0]


def index_states(connection: Connection) -> dict[str, str]:
    return {row["name"]: row["state"] for row in connection.run(_FILES.load("index_states"))}


def missing_indexes(present: Collection[str]) -> dict[str, str]:
    """By name, the statements that would make them."""
    missing = {}
    for statement in chain.from_iterable(migrations()):
        creation = _CREATION.search(statement)
        if creation and creation["name"] not in present:
            missing[creation["name"]] = creation.group()
    return missing


def release_month(version: str) -> tuple[int, ...]:
    """Neo4j 2026.01.4 gives (2026, 1)."""
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def check_version(components: Mapping[str, Sequence[str]]) -> None:
    version = components["Neo4j Kernel"][0]
    # Aura reports a fixed kernel version, and is always current.
    if "aura" not in version and release_month(version) < OLDEST_NEO4J:
        raise unavailable(
            f"This Neo4j is version {version}, and Doxa needs {OLDEST_NEO4J[0]}.{OLDEST_NEO4J[1]:02} or later. "
            "Upgrade it, or unset DOXA_NEO4J_URI to let Doxa run its own."
        )


def _migrate(connection: Connection, steps: Sequence[Sequence[str]]) -> None:
    (store,) = connection.run(_FILES.load("read_format"))
    if store["occupied"] and store["format"] is None:
        raise conflict(
            f"The database {connection.database.address.database} holds a graph that is not Doxa's, so nothing was "
            "changed. Point DOXA_NEO4J_URI and DOXA_NEO4J_DATABASE at an empty database."
        )
    version = store["format"] or 0
    if version > len(steps):
        raise conflict(
            f"This store has format {version}, from a newer Doxa; this one reads formats up to {len(steps)}. "
            "Nothing was changed. Upgrade Doxa."
        )
    for number, statements in enumerate(steps[version:], start=version + 1):
        change_schema(connection.database, (PREFIX + statement for statement in statements))
        connection.run(_FILES.load("write_format"), version=number)


def change_schema(database: Database, statements: Iterable[str]) -> None:
    """With no time limit. It returns once the indexes are ready."""
    with database.session() as session:
        for statement in (*statements, _FILES.load("await_indexes")):
            try:
                with translated_errors():
                    session.run(statement).consume()
            except ClientError as error:
                if "AlreadyExists" not in (error.code or ""):  # another server got there first
                    raise
