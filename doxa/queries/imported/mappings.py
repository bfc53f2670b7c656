"""Reads the mappings that a space remembers."""

from doxa.core import limits
from doxa.core.source_mapping import SourceMapping, read_mapping
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import name_key
from doxa.queries.snapshot import Snapshot


def mappings(snapshot: Snapshot, first: int, skip: int = 0, source: str | None = None) -> dict[str, SourceMapping]:
    """The latest of each source, by its name."""
    limits.check_page(first, skip)
    rows = snapshot.run(cypher("source_mappings"), source=name_key("source", source), first=first, skip=skip)
    return {row["source"]: read_mapping(row["mapping"]) for row in rows}
