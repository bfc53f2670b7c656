"""Runs a write in a transaction: retries, dry runs, and replies kept for idempotency keys."""

import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from doxa.core.access import Scope
from doxa.core.errors import conflict, shown
from doxa.core.text import hash_of
from doxa.ingest.commit.permissions import scope_for
from doxa.ingest.commit.prefetch import note_write
from doxa.ingest.commit.remarks import propose
from doxa.ingest.commit.request import NeedsReview, Outcome, Request
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import Write
from doxa.queries.log.commits import CommitView, Operation
from doxa.queries.log.subscription_filters import Topic, likely_topics
from doxa.queries.snapshot import Head, Snapshot, remember_head
from doxa.store.database import Interrupted, Opened
from doxa.store.rows import Row

_PAUSES_SECONDS = (0.02, 0.1, 0.5)
"""Before each further attempt at a write that was interrupted, as by a deadlock or a lost connection."""


class Receipt(NamedTuple):
    commit: CommitView
    snapshot: Snapshot
    """For reading the results. After a dry run it is good until the connection's next write."""


@dataclass(slots=True)
class Job:
    operation: Operation
    act: Callable[[Write], Outcome]
    input: object
    """Tells a retry from another request with the same idempotency key."""
    lookup: Lookup = field(default_factory=Lookup)
    ticks: int = 0
    scope: Scope | None = None
    """In place of the one that its operation needs."""


def run_write(request: Request, job: Job) -> Receipt:
    """All of it is stored, or none."""
    request.connection.caller.require(job.scope or scope_for(job.operation), job.operation.name)
    pauses, asked = list(_PAUSES_SECONDS), job.operation
    while True:
        try:
            return _attempt(request, job, asked)
        except NeedsReview as needed:
            request.connection.rollback()
            job = replace(job, operation=Operation.PROPOSE, act=partial(propose, needed=needed))
        except BaseException as error:
            request.connection.rollback()
            if not (isinstance(error, Interrupted) and pauses):
                raise
            time.sleep(pauses.pop(0) * random.uniform(1, 2))  # two that got in each other's way must not meet again


def _attempt(request: Request, job: Job, asked: Operation) -> Receipt:
    connection = request.connection
    connection.begin()
    write = Write(request, job.operation, job.lookup, job.ticks)
    content = request.reply_hash and request_hash(asked, job.input, request.reason)
    if kept := next((each for each in write.replies if _is_for(each, request.author)), None):
        _watch(write)
        connection.rollback()
        return _first_reply(write, kept, content)

    commit = write.finish(job.act(write))
    if content and commit.revision:
        answer = json.dumps(commit._asdict() | {"operation": job.operation.name})
        reply = {"space": request.space, "hash": request.reply_hash, "content": content, "answer": answer}
        write.delta.node(None, "Reply", reply | {"author": request.author, "storedAt": write.time})
    if not write.delta or not commit.revision:
        if write.head:
            _watch(write)
        connection.rollback()
        return Receipt(commit, write.snapshot(commit.as_of))
    if not request.dry_run:
        connection.database.require_room()
    write.delta.finish()
    if request.dry_run:
        connection.restart_time_limit()
        return Receipt(commit._replace(revision=write.revision - 1, hash=None), write.snapshot(commit.as_of))
    _watch(write)
    connection.commit()
    connection.database.on_commit(request.space, commit.revision, partial(_likely_topics, write))
    if commit.erased:
        connection.database.caches.forget(request.space)
    else:
        note_write(connection, request.space, write.ontology_id, write.workspace.rivalry.denials, write.entities.ids())
    head = Head(commit.revision, commit.recorded_at, write.ontology_id, write.naming, write.incarnation)
    remember_head(connection, request.space, head)
    return Receipt(commit, write.snapshot(commit.as_of))


def _watch(write: Write) -> None:
    """Its results are read after it has let go of the lock, when a drop or an erasure may overtake them."""
    write.connection.opened[write.space] = Opened(write.incarnation, write.revision - 1, time.monotonic())


def _likely_topics(write: Write) -> set[Topic] | None:
    """From the claims that it read and added. None where names or the ontology may have changed."""
    if write.operation is not Operation.RECORD or write.naming:
        return None
    workspace, labels = write.workspace, write.entities.labels
    triples = {*(each.triple for each in workspace.added), *(each.version.triple for each in workspace.claims.values())}
    return likely_topics(write.ontology, triples, [*labels, *labels.values()])


def request_hash(operation: Operation, input: object, reason: str | None) -> str:
    """Fields at their defaults are left out, so a key stored before a field was added still matches."""

    def plain(value: Any) -> object:
        if isinstance(value, Enum):
            return value.name
        given = (each for each in fields(value) if each.init and getattr(value, each.name) != each.default)
        return {each.name: getattr(value, each.name) for each in given if getattr(value, each.name) != []}

    return hash_of(operation.name, json.dumps(input, default=plain, sort_keys=True), reason)


def _is_for(reply: Row, author: str) -> bool:
    """Each caller has idempotency keys of its own. Up to store format 4, only a reply's answer says whose it is."""
    return reply["answer"] is None or json.loads(reply["answer"])["author"] == author


def _first_reply(write: Write, reply: Row, content: str | None) -> Receipt:
    first_content, answer = reply["content"], reply["answer"]
    if answer is None:
        raise conflict(
            f"The write with the idempotencyKey {shown(write.request.idempotency_key)} was stored, and some of it has "
            "since been erased. To write it again, use a new key."
        )
    if first_content != content:
        raise conflict(
            f"The idempotencyKey {shown(write.request.idempotency_key)} was used for other input. "
            "Send the same input again, or use a new key."
        )
    given = json.loads(answer)
    commit = CommitView(**given | {"operation": Operation[given["operation"]]})
    return Receipt(commit, write.before.rewound(commit.as_of, commit.recorded_at))
