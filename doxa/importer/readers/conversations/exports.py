"""Tells whose export a zip or a folder is, and reads it."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.importer.readers.conversations.archives import Member, members_of, will_read
from doxa.importer.readers.conversations.chatgpt import chatgpt_conversation
from doxa.importer.readers.conversations.claude_ai import claude_conversation, is_claude_ai
from doxa.importer.readers.conversations.json_items import Items, json_items, skip_unknown
from doxa.importer.readers.conversations.messages import read_messages
from doxa.importer.readers.conversations.slack import days_among, read_slack_export
from doxa.importer.readers.conversations.turns import HELD_CHARS, Conversations, Format, Transcript, object_at
from doxa.importer.readers.conversations.whatsapp import is_whatsapp, read_whatsapp
from doxa.importer.readers.documents.files import DOCUMENT_SUFFIXES

EXPORTS = (Format.CHATGPT, Format.CLAUDE_AI, Format.SLACK, Format.WHATSAPP)
"""The formats that may come as a zip or a folder."""
_CHAT = re.compile(r"(?:_chat|whatsapp[^/]*)\.txt\Z", re.IGNORECASE)
_PART = re.compile(r"(?:[^/]+/)?conversations(?:-(\d{1,9}))?\.json")
_BESIDE_PARTS = re.compile(r"(?:[^/]+/)?(?:chat\.html|users?\.json)|(?i:.*conversations[^/]*\.zip)")
"""What an assistant's export has, and a folder of notes has not."""


def export_format(path: Path) -> Format | None:
    """Of a zip or a folder. A folder with a chat from WhatsApp in it is just a folder, as are notes with chats."""
    with members_of(path) as members:
        if parts := _parts_among(members):
            if not any(_BESIDE_PARTS.fullmatch(each.name) for each in members) and any(_documents(path, members)):
                return None
            return Format.CLAUDE_AI if re.search(r'(?<!\\)"chat_messages"\s*:', parts[0].head()) else Format.CHATGPT
        if any(re.search(r'"ts"\s*:', each.head()) for each in days_among(members)[:10]):
            return Format.SLACK
        return Format.WHATSAPP if path.is_file() and _chats_among(members) else None


def export_sizes(folder: Path) -> list[tuple[str, int]]:
    with members_of(folder) as members:
        return [(each.name, each.size) for each in _parts_among(members) or days_among(members)]


def read_export(file: Transcript) -> Conversations:
    with members_of(file.path) as members:
        if file.format is not Format.WHATSAPP and (documents := sum(1 for _ in _documents(file.path, members))):
            file.skipped["documents beside the export"] += documents
            file.notices["documents"] = "Its documents are not read. To import those, give --format document."
        if file.format is Format.SLACK:
            yield from read_slack_export(file, members)
        elif file.format is Format.WHATSAPP:
            if not (chats := _chats_among(members)):
                raise bad_input("It holds no chat. Give the zip that WhatsApp exported, or the .txt file in it.")
            will_read(file, chats)
            limits.at_most("Bytes in a text file", file.size, HELD_CHARS, "Unpack it, and split it.")
            if others := len(members) - len(chats):
                file.skipped["other files in the zip"] += others
            for chat in chats:
                with chat.text(file.encoding) as stream:
                    yield read_whatsapp(file, stream.read().lstrip("\ufeff").split("\n"))
            file.position = file.size
        else:
            if not (parts := _parts_among(members)):
                raise bad_input("It holds no conversations.json. Give the zip that was exported, or its folder.")
            will_read(file, parts)
            for part in parts:
                with part.text(file.encoding) as stream:
                    yield from read_assistant_chats(file, json_items(file, stream))


def is_chatgpt(item: object) -> bool:
    return any(isinstance(object_at(each).get("mapping"), dict) for each in _unwrapped(item))


def holds_claude_ai(item: object) -> bool:
    return any(map(is_claude_ai, _unwrapped(item)))


def read_assistant_chats(file: Transcript, items: Items) -> Conversations:
    """The items of a `conversations.json`, a name that many assistants give to their exports."""
    for place, item in items:
        for each in _unwrapped(item):
            if not isinstance(each, dict):
                skip_unknown(file, each)
            elif each.get("is_do_not_remember"):
                file.skipped["marked not to be remembered"] += 1
            elif isinstance(each.get("mapping"), dict):
                yield chatgpt_conversation(file, place, each)
            elif is_claude_ai(each):
                yield claude_conversation(file, place, each)
            else:
                yield from read_messages(file, iter([(place, each)]))


def _unwrapped(item: object) -> list[object]:
    found = object_at(item).get("conversations")
    return found if isinstance(found, list) and found else [item]


def _parts_among(members: list[Member]) -> list[Member]:
    numbered = [(int(found[1] or -1), each) for each in members if (found := _PART.fullmatch(each.name))]
    return [each for _, each in sorted(numbered, key=lambda pair: (pair[0], pair[1].name))]


def _documents(path: Path, members: list[Member]) -> Iterator[PurePosixPath]:
    names = (each.relative_to(path).as_posix() for each in path.rglob("*")) if path.is_dir() else None
    for name in map(PurePosixPath, names or (each.name for each in members)):
        if name.suffix.lower() in DOCUMENT_SUFFIXES and not any(each.startswith(".") for each in name.parts):
            yield name


def _chats_among(members: list[Member]) -> list[Member]:
    """Those that have WhatsApp's names. A zip of notes that happen to include a chat is no export."""
    named = (each for each in members if _CHAT.search(each.name) or len(members) == 1)
    return [each for each in named if is_whatsapp(each.head().splitlines())]
