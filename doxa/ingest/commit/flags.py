"""Stores what screening found, and a reviewer's decision on it."""

from collections.abc import Collection

from doxa.core.errors import WAITS_FOR_REVIEW
from doxa.core.ids import Kind
from doxa.core.timeline.statements import Hold
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.screen import Screen, hostile
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.language.screening.flags import Flag


def warn_of_credentials(write: Write, screen: Screen) -> None:
    if not screen.found:
        return
    for kind in screen.kinds():
        write.warn(f"A credential ({kind}) was redacted before it was stored. If it is in use, replace it.")


def add_flag(write: Write, about: str, flags: Collection[Flag]) -> None:
    names = sorted(flag.value for flag in flags)
    id = add_remark(write, Kind.FLAG, {"about": about, "flags": names, "hostile": hostile(flags) or None}, about)
    if not about.startswith(Kind.OBSERVATION):
        write.warn(f"A statement was flagged for {' and '.join(names)}.")
    elif hostile(flags):
        write.warn(f"The observation {about} is in quarantine for {' and '.join(names)}. {WAITS_FOR_REVIEW} as {id}.")
    else:
        write.warn(f"The observation {about} was flagged for {' and '.join(names)}.")


def held_with(write: Write, observation: str) -> list[StoredStatement]:
    """The statements that are in quarantine only because this observation is."""
    found = write.loader.find_statements("observation", [observation])
    held = [each for each in found if each.evidence and each.statement.hold is Hold.HOSTILE]
    ids = [each.statement.id for each in held]
    own = {row["id"] for row in write.connection.run(cypher("hostile_statements"), space=write.space, ids=ids)}
    return [each for each in held if each.statement.id not in own]
