"""Loads a backup. Its spaces stay hidden until all of them are in and verified."""

import base64
import secrets
import sqlite3
import struct
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from itertools import groupby
from typing import IO, NamedTuple

from neo4j.exceptions import ClientError

from doxa.core.errors import DoxaError, bad_input, conflict, not_found, shown
from doxa.core.text import check_space
from doxa.ingest.commit.builtin_ontology import builtin_id
from doxa.ingest.files import cypher as ingest_cypher
from doxa.operations.audit import AuditAction, audit
from doxa.operations.backup import VECTOR
from doxa.operations.backup_file import Record, damaged, read_records
from doxa.operations.contents import PARTS
from doxa.operations.files import cypher
from doxa.operations.keyring import key_of, keyring, read_keys
from doxa.operations.log_check import DAMAGE, later_commits
from doxa.operations.spaces import SpaceSummary, batches, begin_in_hidden, delete_hidden, spaces
from doxa.operations.upgrade import upgrade_spaces
from doxa.operations.verification import check_space_contents
from doxa.recall.files import cypher as recall_cypher
from doxa.store.database import SHARED, Connection
from doxa.store.migration import migrations
from doxa.store.rows import Row

_REMARKS = "Assembly Closing Comment Dismissal Feedback Flag Move Proposal Summary Tuning".split()
_LABELS = {part.label for part in PARTS}.union(_REMARKS)
_OF_THE_RECALL_LOG = ("TOLD", "FOUND", "RECALLED_WITH")
"""It is written without the lock, so such an edge may be newer than the nodes in the backup."""
_AT_ONCE = 1000


class Restored(NamedTuple):
    spaces: list[SpaceSummary]
    keys: int
    notices: list[str]


class _Outline(NamedTuple):
    spaces: dict[str, Row]
    shared: dict[str, list[Row]]


def restore(connection: Connection, file: IO[bytes], only: Collection[str] = (), verified: bool = True) -> Restored:
    """No space of those names may exist. Keys are taken only by a store that has none."""
    connection.caller.require_everything("A restore")
    outline, token, claimed = _outline(file), secrets.token_hex(16), list[str]()
    if unknown := set(only) - outline.spaces.keys():
        raise not_found(f"The backup has no space {shown(min(unknown))}. It has {shown(sorted(outline.spaces))}.")
    wanted = sorted(set(only) or outline.spaces)
    connection.database.require_room()
    try:
        for name in wanted:
            connection.begin()
            if not connection.run(cypher("claim_space"), space=name, token=token):
                raise conflict(f"There is a space {shown(name)} already. Drop it first, or restore only the others.")
            connection.commit()
            claimed.append(name)
        for builtin in outline.shared["Ontology"]:
            connection.run(ingest_cypher("store_builtin"), space=SHARED, **builtin)
        _load(connection, file, claimed, token, outline.shared["Model"])
        for name in claimed:  # the head in the backup may be behind its log
            outline.spaces[name]["revision"] = later_commits(connection, name, outline.spaces[name]["revision"])[0]
        for name in claimed if verified else ():
            found = check_space_contents(connection, name, outline.spaces[name]["revision"], None, claims=False)
            if found.problems:
                raise bad_input(
                    f"The space {shown(name)} of this backup does not verify: {found.problems[0].message} "
                    "Nothing was restored. To take it as it is, give --unverified."
                )
        keys, notices = _publish(connection, outline, claimed, token, whole=not only)
    except BaseException:
        connection.rollback()
        for name in claimed:
            with suppress(DoxaError):  # what is left stays hidden, and `doxa doctor` tells of it
                delete_hidden(connection, name, token, half_loaded=True)
        raise
    connection.commit()
    keyring(connection.database).refresh()
    as_restored = spaces(connection, among=claimed)
    notices += (each.message for name in claimed for each in upgrade_spaces(connection.database, name))
    return Restored(as_restored, keys, notices)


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
        list(map(key_of, outline.shared["ApiKey"]))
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
    usable = {row[0] for row in connection.run(recall_cypher("models"), space=SHARED)} or {
        each["id"] for each in models
    }
    # An unnamed database is a temporary file, so the handles of millions of nodes take no memory.
    with closing(sqlite3.connect("")) as handles:
        handles.execute("CREATE TABLE nodes (space, name, handle, PRIMARY KEY (space, name)) WITHOUT ROWID")
        for (space, nodes), group in groupby(_of_spaces(file, {*wanted}), lambda each: (each[0], "node" in each[1])):
            for batch in batches((record for _, record in group), _AT_ONCE):
                connection.database.require_room()
                begin_in_hidden(connection, space, token)
                try:
                    if nodes:
                        made = connection.run(
                            cypher("load_nodes"), space=space, rows=[_node(each, usable) for each in batch]
                        )
                        names = ((space, each["node"], handle) for each, handle in zip(batch, made[0][0], strict=True))
                        handles.executemany("INSERT INTO nodes VALUES (?, ?, ?)", names)
                    else:
                        connection.run(cypher("load_edges"), space=space, rows=list(_edges(handles, space, batch)))
                except (*DAMAGE, ClientError, sqlite3.IntegrityError, struct.error):
                    raise damaged("it holds a record that Doxa does not write") from None
                connection.commit()


def _node(record: Record, usable: Collection[str]) -> list[object]:
    properties, vectors = record["properties"], []
    if "Passage" in record["labels"]:
        for name, text in record["vectors"].items() if properties["model"] in usable else ():
            packed = base64.b64decode(text)
            vectors += [[name, struct.unpack(f"<{len(packed) // 4}f", packed)]] * bool(VECTOR.fullmatch(name))
        properties["model"] *= bool(vectors)
    return [record["labels"], properties, vectors]


def _edges(handles: sqlite3.Connection, space: str, records: list[Record]) -> Iterator[list[object]]:
    for record in records:
        find = "SELECT handle FROM nodes WHERE space = ? AND name = ?"
        start, end = (handles.execute(find, (space, record[side])).fetchone() for side in ("from", "to"))
        if (start and end) or record["edge"] not in _OF_THE_RECALL_LOG:
            yield [record["edge"], start[0], end[0], record["properties"]]


def _publish(
    connection: Connection, outline: _Outline, names: list[str], token: str, whole: bool
) -> tuple[int, list[str]]:
    """It leaves its transaction open. Gives the number of keys taken, and any notices."""
    connection.begin()
    connection.run(cypher("lock_keys"), space=SHARED)
    for name in names:
        if not connection.run(cypher("publish_space"), space=name, token=token, properties=outline.spaces[name]):
            raise conflict(f"The space {shown(name)} was dropped while it was being restored. Try again.")
    for model in () if connection.run(recall_cypher("models"), space=SHARED) else outline.shared["Model"]:
        connection.run(recall_cypher("adopt_model"), space=SHARED, **model)
    cut = [model["id"] for model in outline.shared["Model"] if not model.get("wholeTexts")]
    connection.run(recall_cypher("mark_model"), space=SHARED, ids=cut, wholeTexts=False)
    keys = outline.shared["ApiKey"] if whole else []
    notices = ["Its API keys were left out, since this store has keys of its own."] * bool(
        keys and read_keys(connection)[1]
    )
    for key in () if notices else keys:
        connection.run(cypher("put_key"), space=SHARED, key=key)
    for entry in outline.shared["Audit"] if whole and not notices else ():
        connection.run(cypher("add_audit"), space=SHARED, entry=entry)
    taken = 0 if notices else len(keys)
    audit(connection, AuditAction.RESTORE, ", ".join(names), f"With {taken:,} keys.")
    return taken, notices
