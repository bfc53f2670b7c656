"""The log of changes to keys and spaces, which belong to no space's own log."""

import logging
import secrets
from enum import Enum
from typing import NamedTuple

from doxa.core import limits
from doxa.core.ids import Kind, timed_id
from doxa.core.time import Instant
from doxa.operations.cypher_files import cypher
from doxa.queries.snapshot import clock
from doxa.store.database import SHARED, Connection

_log = logging.getLogger(__name__)


class AuditAction(Enum):
    CREATE_KEY = "CREATE_KEY"
    ROTATE_KEY = "ROTATE_KEY"
    REVOKE_KEY = "REVOKE_KEY"
    DROP_SPACE = "DROP_SPACE"
    BACK_UP = "BACK_UP"
    RESTORE = "RESTORE"


class AuditEntry(NamedTuple):
    id: str
    at: Instant
    action: AuditAction
    author: str
    subject: str
    detail: str


def audit(connection: Connection, action: AuditAction, subject: str, detail: str) -> None:
    """In the connection's open transaction, if there is one."""
    now = clock()
    entry = AuditEntry(
        timed_id(Kind.AUDIT, now, secrets.randbits(30)), now, action, connection.caller.name, subject, detail
    )
    connection.run(cypher("add_audit"), space=SHARED, entry=entry._asdict() | {"action": action.name})
    _log.info("Audit entry %s: %s", entry.id, action.name)


def audit_log(connection: Connection, first: int, skip: int) -> list[AuditEntry]:
    connection.caller.require_everything("The audit log")
    limits.check_page(first, skip)
    rows = connection.run(cypher("audit"), space=SHARED, first=first, skip=skip)
    entries = (row["entry"] for row in rows)
    return [AuditEntry(**entry | {"action": AuditAction[entry["action"]]}) for entry in entries]
