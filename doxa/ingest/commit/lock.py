"""Locks a space, and reads in the same statement what a write starts from."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from doxa.core.access import Scope
from doxa.core.errors import conflict, not_found, shown
from doxa.core.text import fold
from doxa.core.time import Instant
from doxa.core.timeline.rivalry import Rivalry, TimelineKey
from doxa.core.values import VALUES_VERSION
from doxa.ingest.commit import loader
from doxa.ingest.commit.builtin_ontology import store_builtin
from doxa.ingest.commit.prefetch import guess_timelines
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.cypher_files import cypher
from doxa.language.words import TERMS_VERSION
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import Head, head_of, stored_ontology
from doxa.store.rows import Row

_MAY_CREATE_A_SPACE = (
    Operation.CREATE_SPACE, Operation.RECORD, Operation.IMPORT, Operation.PUT_ONTOLOGY, Operation.SET_TRUST,
    Operation.RECORD_ATTEMPT, Operation.SET_NOTE, Operation.COPY_CLAIMS, Operation.DECLARE_PREDICATE,
)  # fmt: skip


class Feature(StrEnum):
    """What a space has ever had. Writes to a space without it skip the reads that it needs."""

    DENIALS = "denials"
    QUARANTINE = "quarantine"
    TRUST = "trust"
    EDGES = "links"
    TIERS = "tiers"
    TUNINGS = "tunings"
    SUMMARIES = "summaries"


class StoredKey(NamedTuple):
    """A key that the write carries, and that the space has seen before."""

    content: str
    """The hash of what it was first sent with."""
    target: str
    """The id of the statement or observation that it names."""
    claim: str | None = None
    """The claim that holds that statement, or held it last."""
    observation: Row | None = None
    """If it names an observation, what `lock.cypher` reads of that."""


@dataclass(frozen=True, slots=True)
class LockedSpace:
    """A space as it stood when the lock was won."""

    handle: str
    incarnation: str
    head: Head | None
    """None for a space that this write is the first to reach."""
    head_hash: str | None
    ontology_id: str
    rivalry: Rivalry
    features: frozenset[str]
    passage_count: int
    term_count: int
    """With `passage_count`, the size of the space's keyword index."""
    names: Row
    """The `entities`, `sources`, `contexts` and `predicates` that the lookup found."""
    keys: dict[str, StoredKey]
    replies: list[Row]
    """Those that are kept for the request's idempotency key."""
    prefetched_timelines: list[tuple[TimelineKey, Instant]]
    prefetched_claims: list[Row]


def lock_space(request: Request, operation: Operation, lookup: Lookup) -> LockedSpace:
    """The lock is held until the connection's transaction ends."""
    connection, space = request.connection, request.space
    guess = guess_timelines(connection, space, lookup.claims)
    parameters = lookup.parameters()
    if connection.caller.scope is not Scope.ADMIN:  # its own trust limits which sources it may speak as
        parameters["sources"] = list({*lookup.sources, fold(request.author)})
    (row,) = connection.run(
        cypher("lock"),
        space=space,
        termsVersion=TERMS_VERSION,
        valuesVersion=VALUES_VERSION,
        reply=request.reply_hash,
        author=request.author,
        timelines=loader.index_keys(space, guess.rivalry, guess.timelines) if guess else [],
        limit=loader.FIRST_READ,
        **parameters,
    )
    _check_writable(space, operation, row)
    head = head_of(row["head"]) if row["head"] else None
    ontology_id = head.ontology if head else store_builtin(connection)
    features = frozenset(row["features"] or ())
    denials = Feature.DENIALS in features
    if guess and (guess.ontology_id, guess.rivalry.denials) == (ontology_id, denials):
        rivalry, timelines, claims = guess.rivalry, guess.timelines, row["claims"]
    else:
        rivalry, timelines, claims = Rivalry(stored_ontology(connection, space, ontology_id), denials), [], []
    return LockedSpace(
        handle=row["handle"],
        incarnation=row["incarnation"] or "",
        head=head,
        head_hash=row["head"]["hash"] if head else None,
        ontology_id=ontology_id,
        rivalry=rivalry,
        features=features,
        passage_count=row["passageCount"],
        term_count=row["termCount"],
        names=row["names"],
        keys={key["hash"]: _stored_key(key) for key in row["keys"]},
        replies=row["replies"],
        prefetched_timelines=timelines,
        prefetched_claims=claims,
    )


def _stored_key(row: Row) -> StoredKey:
    return StoredKey(row["content"], row["target"], row["claim"], row["observation"])


def _check_writable(space: str, operation: Operation, row: Row) -> None:
    if row["hidden"]:
        raise conflict(f"Space {shown(space)} is being {row['hidden']}. Wait, or if that was cut short, drop it.")
    if row["revision"] and not row["head"]:
        raise conflict(
            f"Commit {row['revision']} of the space {shown(space)} is missing, so nothing can follow it. "
            "Run `doxa verify`, and restore the space from a backup."
        )
    if not row["head"] and operation not in _MAY_CREATE_A_SPACE:
        raise not_found(f"There is no space {shown(space)}. Check the name.", missing="space")
