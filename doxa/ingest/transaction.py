"""Runs a write in a transaction: retries, dry runs, and replies kept for idempotency keys."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from doxa.core.access import Scope
from doxa.core.errors import conflict, shown
from doxa.core.text import digest
from doxa.ingest.foresight import FORESIGHT
from doxa.ingest.permissions import scope_for
from doxa.ingest.remarks import propose
from doxa.ingest.request import NeedsReview, Outcome, Request
from doxa.ingest.terms import Lookup
from doxa.ingest.write import Write
from doxa.queries.commits import CommitView, Operation
from doxa.queries.interest import Topic, likely_topics
from doxa.queries.snapshot import Head, Snapshot, remember_head
from doxa.store.database import Interrupted

_ATTEMPTS = 3


class Receipt(NamedTuple):
    commit: CommitView
    snapshot: Snapshot
    """For reading the results. After a dry run it is good until the link's next write."""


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
    request.link.caller.require(job.scope or scope_for(job.operation), job.operation.name)
    attempts, asked = _ATTEMPTS, job.operation
    while True:
        try:
            return _attempt(request, job, asked)
        except NeedsReview as needed:
            request.link.rollback()
            job = replace(job, operation=Operation.PROPOSE, act=partial(propose, needed=needed))
        except BaseException as error:
            request.link.rollback()
            attempts -= 1
            if not (isinstance(error, Interrupted) and attempts):
                raise


def _attempt(request: Request, job: Job, asked: Operation) -> Receipt:
    link = request.link
    link.begin()
    write = Write(request, job.operation, job.lookup, job.ticks)
    content = request.reply_hash and request_digest(asked, job.input, request.reason)
    if write.reply:
        link.rollback()
        return _first_reply(write, content)

    commit = write.finish(job.act(write))
    if content and commit.revision:
        answer = json.dumps(commit._asdict() | {"operation": job.operation.name})
        reply = {"space": request.space, "hash": request.reply_hash, "content": content, "answer": answer}
        write.delta.node(None, "Reply", reply)
    if not write.delta or not commit.revision:
        link.rollback()
        return Receipt(commit, write.snapshot(commit.as_of))
    if not request.dry_run:
        link.database.require_room()
    write.delta.finish()
    if request.dry_run:
        link.hold()
        return Receipt(commit._replace(revision=write.revision - 1, hash=None), write.snapshot(commit.as_of))
    link.commit()
    link.database.on_commit(request.space, commit.revision, partial(_likely_topics, write))
    FORESIGHT.note(link, request.space, write.ontology_id, write.workspace.rivalry.denials, write.entities.ids())
    remember_head(link, request.space, Head(commit.revision, commit.recorded_at, write.ontology_id, write.naming))
    return Receipt(commit, write.snapshot(commit.as_of))


def _likely_topics(write: Write) -> set[Topic] | None:
    """From the claims that it read and added. None where names or the ontology may have changed."""
    if write.operation is not Operation.RECORD or write.naming:
        return None
    workspace, labels = write.workspace, write.entities.labels
    triples = {*(each.triple for each in workspace.added), *(each.version.triple for each in workspace.claims.values())}
    return likely_topics(write.ontology, triples, [*labels, *labels.values()])


def request_digest(operation: Operation, input: object, reason: str | None) -> str:
    """Fields at their defaults are left out, so a key stored before a field was added still matches."""

    def plain(value: Any) -> object:
        if isinstance(value, Enum):
            return value.name
        given = (each for each in fields(value) if each.init and getattr(value, each.name) != each.default)
        return {each.name: getattr(value, each.name) for each in given if getattr(value, each.name) != []}

    return digest(operation.name, json.dumps(input, default=plain, sort_keys=True), reason)


def _first_reply(write: Write, content: str | None) -> Receipt:
    first_content, answer = write.reply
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
