"""Asks a space what earlier imports have stored in it."""

from collections.abc import Iterator, Sequence
from typing import Any

from doxa.core import limits
from doxa.importer.channel import Channel
from doxa.importer.readers.input_file import Row
from doxa.importer.stored_documents import FIELDS, KeyedText, StoredDocuments

_SESSIONS = """
query($space: String!, $first: Int!, $skip: Int!) {
  space(name: $space) { sessions(first: $first, skip: $skip) { name } }
}"""
_OBSERVATIONS = """
query($space: String!, $session: String!, $first: Int!, $after: String) {
  space(name: $space) {
    observations(session: $session, first: $first, after: $after) { nodes { %s } pageInfo { hasNextPage endCursor } }
  }
}"""
_PREFIX = "query($space: String!, $prefix: String!) { space(name: $space) { hasKeyPrefix(key: $prefix) } }"
_TRY = """
mutation($space: String!, $rows: JSON!) {
  importObservations(space: $space, name: "keys", fingerprint: "keys", rows: $rows, last: true, dryRun: true) {
    refused { index code }
  }
}"""


def has_key_prefix(channel: Channel, space: str, prefix: str) -> bool:
    found = channel.ask_if_found(_PREFIX, space=space, prefix=prefix)
    return bool(found and found["hasKeyPrefix"])


def stored_documents(channel: Channel, space: str) -> StoredDocuments:
    return StoredDocuments(
        lambda: session_names(channel, space),
        lambda session: keyed_observations(channel, space, session, FIELDS),
        lambda texts: _conflicts(channel, space, texts),
    )


def session_names(channel: Channel, space: str) -> Iterator[str]:
    skip = 0
    while found := channel.ask_if_found(_SESSIONS, space=space, first=limits.PAGE_SIZE, skip=skip):
        yield from (each["name"] for each in found["sessions"])
        if len(found["sessions"]) < limits.PAGE_SIZE:
            return
        skip += limits.PAGE_SIZE


def keyed_observations(channel: Channel, space: str, session: str, fields: str) -> Iterator[dict[str, Any]]:
    query, after = _OBSERVATIONS % fields, None
    while found := channel.ask_if_found(query, space=space, session=session, first=limits.PAGE_SIZE, after=after):
        page = found["observations"]
        yield from (each for each in page["nodes"] if each["key"])
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]


def _conflicts(channel: Channel, space: str, texts: Sequence[KeyedText]) -> Iterator[KeyedText]:
    """No query tells a withdrawn observation, which keeps its key, from a reverted one. A dry run does."""
    for start in range(0, len(texts), limits.BATCH_SIZE):
        rows: list[Row] = [{"key": key, "text": text} for key, text in texts[start : start + limits.BATCH_SIZE]]
        refused = channel.ask(_TRY, space=space, rows=rows)["refused"]
        yield from (texts[start + each["index"]] for each in refused if each["code"] == "CONFLICT")
