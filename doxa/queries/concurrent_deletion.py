"""Finds out whether a drop or an erasure has deleted what a request was reading.

Every other write leaves earlier revisions as they are, so it cannot disturb a read.
"""

import time
from typing import NamedTuple

from doxa.queries.cypher_files import cypher
from doxa.store.database import Connection

DROP_NOTICE_SECONDS = 0.1
"""A drop hides its space for this long before it deletes anything. So a quicker read is whole, and needs no check."""


class ConcurrentDeletion(NamedTuple):
    space: str
    dropped: bool
    """If not, something was erased from it."""


def concurrent_deletion(connection: Connection, failed: bool) -> ConcurrentDeletion | None:
    """An erasure counts only if the request has `failed` unexpectedly, since a read may see either side of one."""
    for space, opened in connection.opened.items():
        if failed or time.monotonic() > opened.at + DROP_NOTICE_SECONDS:
            connection.restart_time_limit()
            rows = connection.run(cypher("space_state"), space=space)
            if not rows or rows[0]["incarnation"] != opened.incarnation:
                return ConcurrentDeletion(space, dropped=True)
            if failed and rows[0]["erasedIn"] > opened.revision:
                return ConcurrentDeletion(space, dropped=False)
    return None
