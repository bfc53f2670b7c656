"""The one write path. Start reading here: `_attempt` is the whole of a write, from the lock to the commit."""

import random
import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from doxa.ingest.commit.commit_record import stage_commit, unchanged_commit
from doxa.ingest.commit.job import Job
from doxa.ingest.commit.lock import lock_space
from doxa.ingest.commit.permissions import scope_for
from doxa.ingest.commit.plan import plan_write
from doxa.ingest.commit.prefetch import note_write
from doxa.ingest.commit.remarks import queue_for_review
from doxa.ingest.commit.replies import kept_reply, request_hash, stage_reply
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.write import NeedsReview, Write, start_write
from doxa.queries.log.commits import CommitView, Operation
from doxa.queries.log.subscription_filters import Topic, likely_topics
from doxa.queries.snapshot import Head, Snapshot, remember_head
from doxa.store.database import Interrupted, Opened

_PAUSES_SECONDS = (0.02, 0.1, 0.5)
"""Before each further attempt at a write that was interrupted, as by a deadlock or a lost connection."""


class Receipt(NamedTuple):
    commit: CommitView
    snapshot: Snapshot
    """For reading the results. After a dry run it is good until the connection's next write."""


def run_write(request: Request, job: Job) -> Receipt:
    """All of it is stored, or none."""
    request.connection.caller.require(job.scope or scope_for(job.operation), job.operation.name)
    input_hash = request.reply_hash and request_hash(job.operation, job.input, request.reason)
    pauses = list(_PAUSES_SECONDS)
    while True:
        try:
            return _attempt(request, job, input_hash)
        except NeedsReview as needed:
            job = replace(job, operation=Operation.PROPOSE, stage=partial(queue_for_review, job=job, needed=needed))
        except Interrupted:
            if not pauses:
                raise
            time.sleep(pauses.pop(0) * random.uniform(1, 2))  # two that got in each other's way must not meet again


def _attempt(request: Request, job: Job, input_hash: str | None) -> Receipt:
    """There is an `input_hash` only if the request has an idempotency key."""
    with request.connection.transaction() as transaction:
        locked = lock_space(request, job.operation, job.lookup)
        write = start_write(request, job.lookup, job.review, locked, job.instants)
        if input_hash and (first := kept_reply(write, input_hash)):
            _note_space_was_read(write)
            return Receipt(first, write.before.rewound(first.as_of, first.recorded_at))

        outcome = job.stage(write)
        plan = plan_write(write, outcome)
        if plan:
            commit = stage_commit(write, job.operation, outcome, plan)
        else:
            commit = unchanged_commit(write, job.operation, outcome)
        receipt = Receipt(commit, write.snapshot(commit.as_of))

        if not commit.revision:  # a space is not made for a write that changes nothing
            return receipt
        if input_hash:
            stage_reply(write, input_hash, commit)
        if not write.delta:
            _note_space_was_read(write)
            return receipt
        if request.dry_run:
            write.delta.finish()
            transaction.leave_open()
            return receipt._replace(commit=commit._replace(revision=write.revision - 1, hash=None))
        request.connection.database.require_room()
        write.delta.finish()
        _note_space_was_read(write)
        if plan:  # otherwise `commit` is an earlier one, which another process may have made
            for journal in request.connection.database.journals.of(write.space):
                journal.commits.add(commit.hash)
        transaction.commit()
    _announce(write, commit)
    return receipt


def _note_space_was_read(write: Write) -> None:
    """The results are read after the lock is gone, when a drop or an erasure may overtake them."""
    write.connection.opened[write.space] = Opened(write.locked.incarnation, write.revision - 1, time.monotonic())


def _announce(write: Write, commit: CommitView) -> None:
    """Tells this process's subscriptions and caches of a commit."""
    connection, space, ontology_id = write.connection, write.space, write.changes.ontology_id
    connection.database.on_commit(space, commit.revision, partial(_likely_topics, write, commit.operation))
    if commit.erased:
        connection.database.caches.forget(space)
    else:
        note_write(connection, space, ontology_id, write.workspace.rivalry.denials, write.entities.ids())
    head = Head(commit.revision, commit.recorded_at, ontology_id, write.naming, write.locked.incarnation)
    remember_head(connection, space, head)


def _likely_topics(write: Write, operation: Operation) -> set[Topic] | None:
    """From the claims that it read and added. None where names or the ontology may have changed."""
    if operation is not Operation.RECORD or write.naming:
        return None
    workspace, labels = write.workspace, write.entities.labels
    triples = {*(each.triple for each in workspace.added), *(each.version.triple for each in workspace.claims.values())}
    return likely_topics(write.ontology, triples, [*labels, *labels.values()])
