"""What every rule that looks for credentials gives."""

from typing import NamedTuple


class Secret(NamedTuple):
    """Where a credential stands in a text, and what kind it is."""

    start: int
    end: int
    kind: str
