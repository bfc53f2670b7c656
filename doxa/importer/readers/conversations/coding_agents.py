"""Reads the transcripts of Claude Code and Codex. An assistant's turn has the files that it edited on the way."""

import json
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from doxa.core.chat_messages import ASSISTANT, texts_of
from doxa.core.entity_names import USER
from doxa.importer.readers.conversations.json_items import Items, skip_unknown
from doxa.importer.readers.conversations.messages import is_unique
from doxa.importer.readers.conversations.turns import (
    Conversations,
    Transcript,
    Turn,
    TurnsBySession,
    name_at,
    object_at,
)

_CLAUDE_BOOKKEEPING = ("summary", "file-history-snapshot", "queue-operation")
_CLAUDE_NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_CLAUDE_EDITS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_CODEX_TYPES = ("session_meta", "turn_context", "response_item", "event_msg", "compacted")
_SCAFFOLD = re.compile(
    r"\s*<(command-(?:name|message|args|contents)|local-command-\w+|bash-(?:input|stdout|stderr)|system-reminder"
    r"|ide_\w+|task-notification|user-prompt-submit-hook|environment_context|user_instructions|INSTRUCTIONS"
    r"|user_shell_command|turn_aborted|subagent_notification|skill)>.*?</\1>\s*",
    re.DOTALL,
)
_NOTICE = re.compile(r"\[Request interrupted by user[^\]]*\]\s*\Z|# AGENTS\.md instructions for |</?image\b[^<>]*>\Z")
_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.MULTILINE)


def is_claude_code(item: object) -> bool:
    line = object_at(item)
    if line.get("type") in _CLAUDE_BOOKKEEPING:
        return bool(line.keys() & {"leafUuid", "messageId", "sessionId"})
    wraps = "role" in object_at(line, "message") or "parentUuid" in line
    return "type" in line and (wraps or ("sessionId" in line and not line.keys() & {"content", "text", "message"}))


def is_codex(item: object) -> bool:
    line = object_at(item)
    if line.get("type") in _CODEX_TYPES:
        return "payload" in line
    return "record_type" in line or _is_bare_codex_start(line)


def read_claude_code(file: Transcript, items: Items) -> Conversations:
    """In the order written, with turns that were later rewound: a line's parent does not tell those from forks."""
    found, edited, seen = TurnsBySession(), list[str](), set[tuple[str, str]]()
    project = None
    for place, item in items:
        line, message = object_at(item), object_at(item, "message")
        if not line:
            skip_unknown(file, item)
            continue
        role, project = line.get("type"), project or name_at(line, "cwd")  # later lines follow the shell's `cd`
        if (
            role not in (USER, ASSISTANT)
            or any(map(line.get, _CLAUDE_NOT_SAID))
            or message.get("model") == "<synthetic>"
        ):
            file.skipped["system or tool"] += 1
            continue
        content, id = message.get("content"), name_at(line, "uuid")
        for block in map(object_at, content if isinstance(content, list) else ()):
            if block.get("type") == "tool_use" and block.get("name") in _CLAUDE_EDITS:
                path = name_at(object_at(block, "input"), "file_path", "notebook_path")
                edited += _relative([path] if path else [], project)
        if not (text := _said(content)):
            file.skipped["system or tool"] += 1
        elif not id or (id, text) not in seen:
            turn = Turn(place, text, role, at=file.time(line.get("timestamp"), place), id=id if is_unique(id) else None)
            seen.add((id or "", text))
            session = name_at(line, "sessionId")
            found.add(session, _with_paths(turn, edited), unique=bool(session))
    yield from found.conversations.values()


def read_codex(file: Transcript, items: Items) -> Conversations:
    found, edited = TurnsBySession(), list[str]()
    session = folder = started = None
    for place, item in items:
        if not (line := object_at(item)):
            skip_unknown(file, item)
            continue
        kind = _codex_kind(line)
        payload = object_at(line, "payload") or line
        if kind in ("session_meta", "turn_context"):
            folder = name_at(payload, "cwd") or folder
        if kind == "session_meta" and not session:  # a fork repeats its parent's further down
            session, started = name_at(payload, "id"), file.time(payload.get("timestamp"), place)
        is_message = kind in ("response_item", None) and payload.get("type", "message") == "message"
        role = payload.get("role")
        if is_message and role in (USER, ASSISTANT) and (text := _said(payload.get("content"))):
            turn = Turn(place, text, role, at=file.time(line.get("timestamp"), place))
            found.add(session, _with_paths(turn, edited), unique=bool(session))
        else:
            edited += _relative(_patched(payload), folder)
            file.skipped["system or tool"] += 1
    for conversation in found.conversations.values():
        conversation.at = started
        yield conversation


def _codex_kind(line: dict[str, Any]) -> object:
    """Older logs have no wrapper around their lines, so only their first line has a kind."""
    if "payload" in line:
        return line.get("type")
    return "session_meta" if _is_bare_codex_start(line) else None


def _is_bare_codex_start(line: dict[str, Any]) -> bool:
    return {"id", "timestamp"} <= line.keys() <= {"id", "timestamp", "instructions", "git", "cwd", "cli_version"}


def _said(content: object) -> str:
    """Without the markup that the agent's own program puts before or after a person's words."""
    kept = []
    for text in texts_of(content):
        start = 0
        while markup := _SCAFFOLD.match(text, start):
            start = markup.end()
        text = _without_last_reminders(text[start:])
        if text.strip() and not _NOTICE.match(text):
            kept.append(text)
    return "\n\n".join(kept)


def _without_last_reminders(text: str) -> str:
    parts = text.split("\n<system-reminder>")
    count = len(parts)
    while len(parts) > 1 and parts[-1].rstrip().endswith("</system-reminder>"):
        parts.pop()
    return text if len(parts) == count else "\n<system-reminder>".join(parts).rstrip()


def _with_paths(turn: Turn, edited: list[str]) -> Turn:
    if turn.role == ASSISTANT:
        turn.paths = list(dict.fromkeys(edited))
    edited.clear()
    return turn


def _patched(payload: dict[str, Any]) -> list[str]:
    if payload.get("type") not in ("function_call", "custom_tool_call"):
        return []
    patch = name_at(payload, "input", "arguments") or ""
    if "*** Begin Patch" not in patch:
        return []
    try:
        arguments = object_at(json.loads(patch))
        patch = "\n".join(texts_of(arguments.get("input") or arguments.get("command") or arguments.get("cmd")))
    except (ValueError, RecursionError):
        pass  # it is the patch itself
    return _PATCHED.findall(patch)


def _relative(paths: Iterable[str], folder: str | None) -> list[str]:
    """Those inside the folder that the agent worked in."""
    root, found = PurePosixPath((folder or "").replace("\\", "/")), []
    for path in (PurePosixPath(each.strip().replace("\\", "/")) for each in paths):
        path = path.relative_to(root) if folder and path.is_relative_to(root) else path
        if path.parts and not (path.is_absolute() or path.parts[0].endswith(":") or ".." in path.parts):
            found.append(str(path))
    return found
