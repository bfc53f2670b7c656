"""The replies that are kept for idempotency keys, so that a retry gets the first answer and writes nothing."""

import json
from dataclasses import fields
from enum import Enum
from typing import Any

from doxa.core.errors import conflict, shown
from doxa.core.text import hash_of
from doxa.ingest.commit.write import Write
from doxa.queries.log.commits import CommitView, Operation


def request_hash(operation: Operation, input: object, reason: str | None) -> str:
    """Fields at their defaults are left out, so a key stored before a field was added still matches."""

    def plain(value: Any) -> object:
        if isinstance(value, Enum):
            return value.name
        given = (each for each in fields(value) if each.init and getattr(value, each.name) != each.default)
        return {each.name: getattr(value, each.name) for each in given if getattr(value, each.name) != []}

    return hash_of(operation.name, json.dumps(input, default=plain, sort_keys=True), reason)


def stage_reply(write: Write, input_hash: str, commit: CommitView) -> None:
    request = write.request
    reply = {
        "space": request.space,
        "hash": request.reply_hash,
        "content": input_hash,
        "answer": json.dumps(commit._asdict() | {"operation": commit.operation.name}),
        "author": request.author,
        "storedAt": write.time,
    }
    write.delta.node(None, "Reply", reply)


def kept_reply(write: Write, input_hash: str) -> CommitView | None:
    """Raises if the request's idempotency key was used for other input."""
    key = shown(write.request.idempotency_key)
    for reply in write.locked.replies:
        if reply["answer"] is None:
            raise conflict(
                f"The write with the idempotencyKey {key} was stored, and some of it has since been erased. "
                "To write it again, use a new key."
            )
        answer = json.loads(reply["answer"])
        # Each caller has idempotency keys of its own. Up to store format 4, only the answer says whose it is.
        if answer["author"] != write.request.author:
            continue
        if reply["content"] != input_hash:
            raise conflict(
                f"The idempotencyKey {key} was used for other input. Send the same input again, or use a new key."
            )
        return CommitView(**answer | {"operation": Operation[answer["operation"]]})
    return None
