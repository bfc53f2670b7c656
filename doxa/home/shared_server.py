"""GraphQL for agents, which come and go, to a Doxa that stays."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from doxa.home.connection import ServerConnection
from doxa.home.server_discovery import reach

CALL_PATIENCE_SECONDS = 40
"""Agents give up on a tool after a minute."""


def ask(
    home: Path, tell: Callable[[str], None], patience: float, agent: str | None, query: str, variables: dict[str, Any]
) -> dict[str, Any]:
    """The whole response. It holds no lease between calls, so a silent agent lets Doxa stop, and its next starts it."""
    with (
        reach(home, tell, linger=True, patience=patience) as (url, key),
        ServerConnection(url, key, agent or "") as connection,
    ):
        return connection.execute(query, variables)
