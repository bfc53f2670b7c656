"""Reads a ChatGPT export: the zip, its folder, or one of its files of conversations."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from doxa.core import limits
from doxa.core.chat_messages import ASSISTANT, texts_of
from doxa.core.entity_names import USER
from doxa.core.errors import DoxaError, bad_input, limit_exceeded
from doxa.importer.readers.conversations.json_items import Items, json_items, skip_unknown
from doxa.importer.readers.conversations.messages import is_unique, read_messages
from doxa.importer.readers.conversations.turns import Conversation, Conversations, Transcript, Turn, name_at, object_at
from doxa.importer.readers.input_file import Place

ZIP_BYTES = 16 * 1024 * 1024 * 1024
ZIP_RATIO = 200
_RATIO_FROM_BYTES = 16 * 1024 * 1024
_PART = re.compile(r"(?:[^/]+/)?conversations(?:-(\d{1,9}))?\.json")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def parts_among(names: Iterable[str]) -> list[str]:
    return [name for _, name in sorted((int(it[1] or -1), it[0]) for it in map(_PART.fullmatch, names) if it)]


def parts_of(path: Path) -> list[str]:
    """The files of conversations in a folder or a zip."""
    if path.is_dir():
        return parts_among(each.name for each in path.iterdir())
    try:
        with zipfile.ZipFile(path) as archive:
            return parts_among(archive.namelist())
    except _ZIP_FAULTS:
        return []


def is_chatgpt(item: object) -> bool:
    return isinstance(object_at(item).get("mapping"), dict) or any(map(is_chatgpt, _wrapped(item)))


def read_export(file: Transcript) -> Conversations:
    """A folder or a zip."""
    if not (parts := parts_of(file.path)):
        raise bad_input("It holds no conversations.json. Give the zip that ChatGPT exported, or its folder.")
    for name, stream in _folder(file, parts) if file.path.is_dir() else _zipped(file, parts):
        try:
            with stream:
                yield from read_chatgpt(file, json_items(file, stream))
        except DoxaError as error:
            raise error.within(name) from None
        except _ZIP_FAULTS:
            raise bad_input(f"{name} is damaged. Download the export again.") from None


def read_chatgpt(file: Transcript, items: Items) -> Conversations:
    for place, item in items:
        for each in _wrapped(item) or [item]:
            if object_at(each).get("is_do_not_remember"):
                file.skipped["marked not to be remembered"] += 1
            elif isinstance(each, dict) and isinstance(each.get("mapping"), dict):
                yield _conversation(file, place, each)
            elif isinstance(each, dict):  # other assistants give their exports the same name
                yield from read_messages(file, iter([(place, each)]))
            else:
                skip_unknown(file, each)


def _wrapped(item: object) -> list[object]:
    found = object_at(item).get("conversations")
    return [each for each in found if "conversations" not in object_at(each)] if isinstance(found, list) else []


def _folder(file: Transcript, parts: list[str]) -> Iterator[tuple[str, io.TextIOWrapper]]:
    file.size = sum((file.path / name).stat().st_size for name in parts)
    for name in parts:
        yield name, (file.path / name).open(encoding=file.encoding, errors="replace")


def _zipped(file: Transcript, parts: list[str]) -> Iterator[tuple[str, io.TextIOWrapper]]:
    """Nothing is unpacked to disk, and no more is read than the zip declares."""
    with zipfile.ZipFile(file.path) as archive:
        entries = [archive.getinfo(name) for name in parts]
        file.size = sum(each.file_size for each in entries)
        limits.at_most("Bytes in the zip's conversations", file.size, ZIP_BYTES, "Unpack it, and import the folder.")
        packed = min(sum(each.compress_size for each in entries), file.path.stat().st_size)
        if file.size > max(_RATIO_FROM_BYTES, ZIP_RATIO * packed):
            raise limit_exceeded(
                f"It unpacks to over {ZIP_RATIO} times its size. If you trust it, unpack it and import the folder."
            )
        for entry in entries:
            try:
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError  # zipfile unpacks the others without a bound
                stream = archive.open(entry)
            except _ZIP_FAULTS:
                raise bad_input(f"{entry.filename} cannot be unpacked. Unpack it, and import the folder.") from None
            yield entry.filename, io.TextIOWrapper(stream, file.encoding, "replace")


def _conversation(file: Transcript, place: Place, item: dict[str, Any]) -> Conversation:
    name = name_at(item, "conversation_id", "id")
    found = Conversation(name, at=file.time(item.get("create_time"), place), unique=is_unique(name))
    branch = _branch(item["mapping"], name_at(item, "current_node"))
    if others := sum(bool(object_at(node, "message")) for id, node in item["mapping"].items() if id not in branch):
        file.skipped["on another branch"] += others
    for message in filter(None, (object_at(node, "message") for node in branch.values())):
        role, content = name_at(object_at(message, "author"), "role"), object_at(message, "content")
        hidden = object_at(message, "metadata").get("is_visually_hidden_from_conversation")
        if role not in (USER, ASSISTANT) or hidden or message.get("recipient") not in (None, "all"):
            file.skipped["system or tool"] += 1
        elif content.get("content_type", "text") in ("text", "multimodal_text") and (
            texts := texts_of(content.get("parts"))
        ):
            at, id = file.time(message.get("create_time"), place), name_at(message, "id")
            found.turns.append(Turn(place, "\n\n".join(texts), role, None, at, id if is_unique(id) else None))
        else:
            file.skipped["without text"] += 1
    return found


def _branch(mapping: dict[str, Any], current: str | None) -> dict[str, object]:
    """From the root to the current node; with none, to the newest leaf. Other branches are edits and retries."""
    if current not in mapping:
        parents = {name_at(object_at(node), "parent") for node in mapping.values()}
        leaves = [id for id in reversed(mapping) if id not in parents]
        current = max(leaves, key=lambda id: _created(mapping[id]), default=None)
    branch: dict[str, object] = {}
    while current is not None and current in mapping and current not in branch:
        branch[current] = mapping[current]
        current = name_at(object_at(mapping[current]), "parent")
    return dict(reversed(branch.items()))


def _created(node: object) -> float:
    at = object_at(node, "message").get("create_time")
    return at if isinstance(at, int | float) else 0
