"""Loads a backup. Its spaces stay hidden until all of them are in and verified."""

import base64
import secrets
import sqlite3
import struct
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import groupby
from typing import IO, NamedTuple

from neo4j.exceptions import ClientError

from doxa.core.batching import batches
from doxa.core.errors import DoxaError, bad_input, conflict, not_found, shown
from doxa.core.text import check_space
from doxa.ingest.commit.builtin_ontology import builtin_id
from doxa.ingest.cypher_files import cypher as ingest_cypher
from doxa.operations.audit import AuditAction, audit
from doxa.operations.backup.file_format import Record, damaged, read_records
from doxa.operations.backup.space_copy import VECTOR
from doxa.operations.cypher_files import cypher
from doxa.operations.keys.keyring import Keyring, key_of, read_keys
from doxa.operations.spaces.contents import PARTS
from doxa.operations.spaces.lifecycle import SpaceSummary, delete_hidden, hidden_space_transaction, spaces
from doxa.operations.spaces.upgrade import upgrade_spaces
from doxa.operations.verification.log_check import DAMAGE, later_commits
from doxa.operations.verification.verify import check_space_contents
from doxa.recall.cypher_files import cypher as recall_cypher
from doxa.recall.embedding import stored_models
from doxa.store.database import SHARED, Connection
from doxa.store.migration import migrations
from doxa.store.rows import Row

_REMARKS = """Assembly Closing Comment Dismissal Edition Feedback Flag Mapping Move Proposal Removal Snapshot Summary
    Tuning""".split()
_LABELS = {part.label for part in PARTS}.union(_REMARKS)
_OF_THE_RECALL_LOG = ("TOLD", "FOUND", "RECALLED_WITH")
"""The recall log is written without the space's lock, so its edges may lead to nodes that the backup lacks."""
_AT_ONCE = 1000


class Restored(NamedTuple):
    spaces: list[SpaceSummary]
    keys: int
    notices: list[str]


class _Outline(NamedTuple):
    spaces: dict[str, Row]
    shared: dict[str, list[Row]]


def restore(
    connection: Connection,
    file: IO[bytes],
    only: Collection[str] = (),
    verified: bool = True,
    keyring: Keyring | None = None,
) -> Restored:
    """No space of those names may exist. Keys are taken only by a store that has none, and `keyring` learns of them."""
    connection.caller.require_everything("A restore")
    outline, token, claimed = _outline(file), secrets.token_hex(16), list[str]()
    if unknown := set(only) - outline.spaces.keys():
        raise not_found(f"The backup has no space {shown(min(unknown))}. It has {shown(sorted(outline.spaces))}.")
    connection.database.require_room()
    with ExitStack() as on_failure:
        on_failure.callback(_discard, connection, claimed, token)
        for name in sorted(set(only) or outline.spaces):
            _claim_name(connection, name, token)
            claimed.append(name)
        for builtin in outline.shared["Ontology"]:
            connection.run(ingest_cypher("store_builtin"), space=SHARED, **builtin)
        _load(connection, file, claimed, token, outline.shared["Model"])
        for name in claimed:
            properties = outline.spaces[name]
            # The head in the backup may be behind its log.
            properties["revision"] = later_commits(connection, name, properties["revision"]).latest
            if verified:
                _verify(connection, name, properties["revision"])
        with connection.transaction() as transaction:
            keys, notices = _publish(connection, outline, claimed, token, whole=not only)
            on_failure.pop_all()  # a commit that fails may have been stored all the same
            transaction.commit()
    if keyring:
        keyring.refresh()
    as_restored = spaces(connection, among=claimed)
    notices += (each.message for name in claimed for each in upgrade_spaces(connection.database, name))
    return Restored(as_restored, keys, notices)


def _claim_name(connection: Connection, name: str, token: str) -> None:
    """Creates the space, hidden."""
    with connection.transaction() as transaction:
        if not connection.run(cypher("claim_space"), space=name, token=token):
            raise conflict(f"There is a space {shown(name)} already. Drop it first, or restore only the others.")
        transaction.commit()


def _verify(connection: Connection, name: str, revision: int) -> None:
    found = check_space_contents(connection, name, revision, None, claims=False)
    if found.problems:
        raise bad_input(
            f"The space {shown(name)} of this backup does not verify: {found.problems[0].message} "
            "Nothing was restored. To take it as it is, give --unverified."
        )


def _discard(connection: Connection, names: list[str], token: str) -> None:
    for name in names:
        with suppress(DoxaError):  # what is left stays hidden, and `doxa doctor` tells of it
            delete_hidden(connection, name, token, half_loaded=True)


def _outline(file: IO[bytes]) -> _Outline:
    """Reads all of the file before anything is written."""
    records = read_records(file)
    outline = _Outline({}, {label: [] for label in ("Ontology", "Model", "ApiKey", "Audit")})
    try:
        if (stored := next(records)["storeFormat"]) > len(migrations()):
            raise conflict(f"The backup is of a store with format {stored}, from a newer Doxa. Upgrade Doxa.")
        for record in records:
            properties = dict(record["properties"])
            if "space" in record:
                outline.spaces[check_space(record["space"])] = properties | {"name": record["space"]}
            elif "shared" in record:
                outline.shared[record["shared"]].append(properties)
            elif not outline.spaces or not ("edge" in record or _LABELS.issuperset(record["labels"])):
                raise ValueError
        for each in outline.shared["Ontology"]:
            if each["id"] != builtin_id(each["behaviours"], each["documents"]):
                raise ValueError
        for each in outline.shared["ApiKey"]:
            key_of(each)  # raises if it is not a key
    except DAMAGE:
        raise damaged("it holds a record that Doxa does not write") from None
    return outline


def _of_spaces(file: IO[bytes], wanted: Collection[str]) -> Iterator[tuple[str, Record]]:
    space = ""
    for record in read_records(file):
        space = record.get("space", space)
        if space in wanted and ("node" in record or "edge" in record):
            yield space, record


def _load(connection: Connection, file: IO[bytes], wanted: Collection[str], token: str, models: list[Row]) -> None:
    """A vector is kept if the store knows its model, or knows none. The other passages are embedded again."""
    usable = {each.id for each in stored_models(connection)} or {each["id"] for each in models}
    # An unnamed database is a temporary file, so the handles of millions of nodes take no memory.
    with closing(sqlite3.connect("")) as handles:
        handles.execute("CREATE TABLE nodes (space, name, handle, PRIMARY KEY (space, name)) WITHOUT ROWID")
        for space, are_nodes, batch in _batches_of(file, set(wanted)):
            connection.database.require_room()
            with hidden_space_transaction(connection, space, token) as transaction:
                try:
                    if are_nodes:
                        _load_nodes(connection, handles, space, batch, usable)
                    else:
                        _load_edges(connection, handles, space, batch)
                except (*DAMAGE, ClientError, sqlite3.IntegrityError, struct.error):
                    raise damaged("it holds a record that Doxa does not write") from None
                transaction.commit()


def _batches_of(file: IO[bytes], wanted: Collection[str]) -> Iterator[tuple[str, bool, list[Record]]]:
    """Each batch has only nodes or only edges, of one space. It comes with that space, and whether they are nodes."""

    def kind(entry: tuple[str, Record]) -> tuple[str, bool]:
        space, record = entry
        return space, "node" in record

    for (space, are_nodes), group in groupby(_of_spaces(file, wanted), kind):
        for batch in batches((record for _, record in group), _AT_ONCE):
            yield space, are_nodes, batch


def _load_nodes(
    connection: Connection, handles: sqlite3.Connection, space: str, records: list[Record], usable: Collection[str]
) -> None:
    """It notes each node's new handle under the name that the backup's edges use for it."""
    (made,) = connection.run(cypher("load_nodes"), space=space, rows=[_node(each, usable) for each in records])
    names = ((space, record["node"], handle) for record, handle in zip(records, made["handles"], strict=True))
    handles.executemany("INSERT INTO nodes VALUES (?, ?, ?)", names)


def _node(record: Record, usable: Collection[str]) -> dict[str, object]:
    properties, vectors = record["properties"], []
    if "Passage" in record["labels"]:
        if properties["model"] in usable:
            vectors = [
                {"property": name, "values": _unpacked(text)}
                for name, text in record["vectors"].items()
                if VECTOR.fullmatch(name)
            ]
        if not vectors:
            properties["model"] = ""  # so that it waits to be embedded
    return {"labels": record["labels"], "properties": properties, "vectors": vectors}


def _unpacked(text: str) -> tuple[float, ...]:
    packed = base64.b64decode(text)
    return struct.unpack(f"<{len(packed) // 4}f", packed)


def _load_edges(connection: Connection, handles: sqlite3.Connection, space: str, records: list[Record]) -> None:
    def handle_of(name: str) -> str | None:
        found = handles.execute("SELECT handle FROM nodes WHERE space = ? AND name = ?", (space, name))
        return next((handle for (handle,) in found), None)

    rows = []
    for record in records:
        start, end = handle_of(record["from"]), handle_of(record["to"])
        if start and end:
            rows.append({"type": record["edge"], "start": start, "end": end, "properties": record["properties"]})
        elif record["edge"] not in _OF_THE_RECALL_LOG:
            raise ValueError("An edge lacks one of its nodes.")
    connection.run(cypher("load_edges"), space=space, rows=rows)


def _publish(
    connection: Connection, outline: _Outline, names: list[str], token: str, whole: bool
) -> tuple[int, list[str]]:
    """Shows the spaces, and stores what belongs to none. Gives the number of keys taken, and any notices."""
    connection.run(cypher("lock_keys"), space=SHARED)
    for name in names:
        if not connection.run(cypher("publish_space"), space=name, token=token, properties=outline.spaces[name]):
            raise conflict(f"The space {shown(name)} was dropped while it was being restored. Try again.")
    _adopt_models(connection, outline.shared["Model"])
    keys, taken, notices = outline.shared["ApiKey"], 0, []
    if whole and keys and read_keys(connection):
        notices.append("Its API keys were left out, since this store has keys of its own.")
    elif whole:
        for key in keys:
            connection.run(cypher("put_key"), space=SHARED, key=key)
        for entry in outline.shared["Audit"]:
            connection.run(cypher("add_audit"), space=SHARED, entry=entry)
        taken = len(keys)
    audit(connection, AuditAction.RESTORE, ", ".join(names), f"With {taken:,} keys.")
    return taken, notices


def _adopt_models(connection: Connection, models: list[Row]) -> None:
    """A store that knows no model takes the backup's. Any store notes which may have embedded texts that were cut."""
    if not stored_models(connection):
        for model in models:
            connection.run(recall_cypher("adopt_model"), space=SHARED, **model)
    cut = [model["id"] for model in models if not model.get("wholeTexts")]
    connection.run(recall_cypher("mark_model"), space=SHARED, ids=cut, wholeTexts=False)
