"""A space's head, `Space.revision`, must be the revision of its last commit. This checks that, and repairs it."""

from collections.abc import Iterator
from typing import NamedTuple

from doxa.operations.cypher_files import cypher
from doxa.store.database import SHARED, Connection


class WrongHead(NamedTuple):
    space: str
    head: int
    last_commit: int

    @property
    def behind(self) -> bool:
        """Then nothing is lost. A head that is ahead means that commits are missing, which no repair can undo."""
        return self.head < self.last_commit


def wrong_heads(connection: Connection, space: str | None = SHARED, repair: bool = False) -> Iterator[WrongHead]:
    """Of one space or of all, as they were found. With `repair`, each that is behind moves up to its last commit."""
    suspects = [row["name"] for row in connection.stream(cypher("suspect_heads"), space=space)]
    for name in suspects:
        connection.restart_time_limit()
        for row in connection.run(cypher("check_head"), space=name, repair=repair):
            if row["head"] != row["last"]:
                yield WrongHead(name, row["head"], row["last"])
