"""A table's first rows as text, over which the user chooses its columns."""

import json
from collections.abc import Iterable
from itertools import islice
from typing import Any

from doxa.core.errors import DoxaError

_ROWS = 5
_CHARS = 200


def sample_of(rows: Iterable[list[Any] | DoxaError]) -> list[list[str]]:
    readable = (cells for cells in rows if not isinstance(cells, DoxaError))
    return [list(map(_as_text, cells)) for cells in islice(readable, _ROWS)]


def _as_text(cell: Any) -> str:
    if isinstance(cell, DoxaError):
        return ""
    return (cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False, default=str))[:_CHARS]
