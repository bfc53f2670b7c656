"""The room that the managed Neo4j needs. One failed write to its log stops its database, for reading too."""

import shutil
from pathlib import Path

RESERVE_BYTES = 200 * 10**6
"""For commits that are under way, checkpoints, and the merging of indexes."""


def shortage(folder: Path | None) -> str | None:
    """What to tell a caller if less than the reserve is free. An outside Neo4j has no folder that Doxa can see."""
    try:
        free = shutil.disk_usage(folder).free if folder else RESERVE_BYTES
    except OSError:  # some network file systems do not say
        return None
    if free >= RESERVE_BYTES:
        return None
    return (
        f"The disk that holds Doxa's home is full: {free // 10**6} MB are free, and it needs "
        f"{RESERVE_BYTES // 10**6} MB. Free some, and Doxa carries on by itself."
    )
