"""The log of commits, and what changed between two revisions."""

import json
from collections.abc import Collection, Sequence
from enum import Enum
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.planner.status import Status
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.core.timeline.time_filters import ANYTIME, When
from doxa.queries.claims.details import claims_by_id
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entity_key
from doxa.queries.filters import ClaimFilter
from doxa.queries.questions.finder import Finder
from doxa.queries.questions.readings import Match
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.codec import read_time
from doxa.store.rows import Row


class Operation(Enum):
    CREATE_SPACE = "CREATE_SPACE"
    RECORD = "RECORD"
    END = "END"
    RETRACT = "RETRACT"
    CORRECT = "CORRECT"
    AMEND = "AMEND"
    WITHDRAW = "WITHDRAW"
    REVERT = "REVERT"
    PUT_ONTOLOGY = "PUT_ONTOLOGY"
    REMOVE_ONTOLOGY = "REMOVE_ONTOLOGY"
    DISCOVER_ONTOLOGY = "DISCOVER_ONTOLOGY"
    RENAME_ENTITY = "RENAME_ENTITY"
    ADD_ALIAS = "ADD_ALIAS"
    REMOVE_ALIAS = "REMOVE_ALIAS"
    MERGE_ENTITIES = "MERGE_ENTITIES"
    UNMERGE_ENTITY = "UNMERGE_ENTITY"
    SPLIT_ENTITY = "SPLIT_ENTITY"
    IMPORT = "IMPORT"
    SUPPORT = "SUPPORT"
    REBUT = "REBUT"
    SET_TRUST = "SET_TRUST"
    LEARN_TRUST = "LEARN_TRUST"
    CANONIZE = "CANONIZE"
    DECANONIZE = "DECANONIZE"
    RESOLVE_CONFLICT = "RESOLVE_CONFLICT"
    COMMENT = "COMMENT"
    FEEDBACK = "FEEDBACK"
    PROPOSE = "PROPOSE"
    ACCEPT = "ACCEPT"
    REJECT = "REJECT"
    ERASE = "ERASE"
    RESCREEN = "RESCREEN"
    EXTRACT = "EXTRACT"
    RECORD_ATTEMPT = "RECORD_ATTEMPT"
    SET_NOTE = "SET_NOTE"
    CLOSE_SESSION = "CLOSE_SESSION"
    COPY_CLAIMS = "COPY_CLAIMS"
    DECLARE_PREDICATE = "DECLARE_PREDICATE"
    CONSOLIDATE = "CONSOLIDATE"
    PIN = "PIN"
    UNPIN = "UNPIN"
    ARCHIVE = "ARCHIVE"
    RESTORE = "RESTORE"
    UPGRADE = "UPGRADE"


class CommitView(NamedTuple):
    revision: int
    recorded_at: Instant
    operation: Operation
    author: str
    reason: str | None
    warnings: list[str]
    claims: list[str]
    observations: list[str]
    changed_count: int
    import_id: str | None
    reverts: list[int]
    as_of: int
    """The revision at which its results are read. For a dry run, the one that it would have made."""
    made: str | None = None
    hash: str | None = None
    erased: dict[str, int] | None = None
    """For an erasure, how many there were of each kind of id, and of entries in logs."""
    agent: str | None = None
    altered: bool = True


class ChangeKind(Enum):
    ADDED = "ADDED"
    REVISED = "REVISED"
    RETRACTED = "RETRACTED"
    JOINED = "JOINED"
    EVIDENCE = "EVIDENCE"


class Change(NamedTuple):
    id: str
    kind: ChangeKind
    before: ClaimView | None
    after: ClaimView | None


class ImportView(NamedTuple):
    id: str
    name: str
    observed_at: Instant
    finished: bool
    revisions: list[int]
    incomplete: bool
    refused_count: int | None
    authors: list[str]


def commit_log(snapshot: Snapshot, first: int, before: int | None, entity: str | None = None) -> list[CommitView]:
    """Newest first. With an entity, those that opened or closed a version at it."""
    limits.check_page(first)
    last = snapshot.revision if before is None else min(snapshot.revision, before - 1)
    if key := entity_key(snapshot, "entity", entity):
        rows = snapshot.run(cypher("entity_revisions"), entity=key, last=last, first=first)
        return commits_at(snapshot, [row["changed"] for row in rows])
    return [_commit(row["commit"]) for row in snapshot.run(cypher("commits"), last=last, first=first)]


def commits_at(snapshot: Snapshot, revisions: Sequence[int]) -> list[CommitView]:
    rows = snapshot.run(cypher("commits_at"), revisions=list(set(revisions))) if revisions else []
    commits = [_commit(row["commit"]) for row in rows]
    found = {commit.revision: commit for commit in commits}
    return [found[revision] for revision in revisions]


def _commit(row: Row) -> CommitView:
    return CommitView(
        revision=row["revision"],
        recorded_at=read_time(row["recordedAt"]),
        operation=Operation[row["operation"]],
        author=row["author"],
        reason=row["reason"],
        warnings=row["warnings"] or [],
        claims=row["claims"] or [],
        observations=row["observations"] or [],
        changed_count=row["changedCount"],
        import_id=row["import"],
        reverts=row["reverts"] or [],
        as_of=row["revision"],
        made=row["made"],
        hash=row["hash"],
        erased=json.loads(row["erasedCounts"]) if row["erasedCounts"] else None,
        agent=row["agent"],
    )


def changed_ids(snapshot: Snapshot, commits: Sequence[CommitView], first: int, skip: int) -> list[list[str]]:
    limits.check_page(first, skip)
    revisions = [commit.as_of for commit in commits if commit.changed_count]
    rows = snapshot.run(cypher("changed"), revisions=revisions, first=first, skip=skip) if revisions else []
    found = {row["revision"]: row["ids"] for row in rows}
    return [found[commit.as_of] if commit.changed_count else [] for commit in commits]


def changes_since(
    snapshot: Snapshot,
    since: int,
    first: int,
    skip: int,
    entity: str | None = None,
    where: ClaimFilter | None = None,
    when: When = ANYTIME,
) -> tuple[list[Change], int]:
    """One page of the claims that any commit after `since` touched, in the order of their ids, and their number.

    With a filter, those that pass it at `since` or in the snapshot, read from the side that passes.
    """
    limits.check_page(first, skip)
    if not 0 <= since <= snapshot.revision:
        raise bad_input(f"since is {since}. Give a revision from 0 to {snapshot.revision}.")
    if where and where.infer:
        raise bad_input("changes lists stored claims only. Leave out infer, and name the predicates of the premises.")
    key = entity_key(snapshot, "entity", entity)
    statement = cypher("entity_touched" if key else "touched")
    window = {"first": limits.PATTERN_CLAIMS, "skip": 0} if where else {"first": first, "skip": skip}
    (row,) = snapshot.run(statement, entity=key, since=since, **window)
    page, total, backwards = row["page"], row["total"], {}
    if where:
        limits.at_most("Changed claims to filter", total, limits.PATTERN_CLAIMS, "Give a later `since`, or an entity.")
        backwards = {
            each.reading.id: each.reading.backwards for each in changed_matches(snapshot, since, page, where, when)
        }
        page, total = sorted(backwards)[skip:][:first], len(backwards)
    wanted = [(id, revision) for id in page for revision in (since, snapshot.revision)]
    versions = dict(zip(wanted, claims_by_id(snapshot, wanted), strict=True))
    changes = []
    for id in page:
        before, after = versions[id, since], versions[id, snapshot.revision]
        if id in backwards:
            before, after = (_from_side(each, backwards[id], snapshot) for each in (before, after))
        if before or after:
            changes.append(Change(id, _kind(id, before, after), before, after))
    return changes, total


def changed_matches(
    snapshot: Snapshot, since: int, ids: Collection[str], where: ClaimFilter, when: When
) -> list[Match]:
    """Those of the claims that pass the filter at `since`, and then those that pass it in the snapshot."""
    if not (changed := set(ids)):
        return []
    later = Finder(snapshot)
    finders = [Finder(snapshot.rewound(since, snapshot.now), fallback=later), later] if since else [later]
    return [match for finder in finders for match in finder.matches_among(where, when, changed)]


def _from_side(view: ClaimView | None, backwards: bool, snapshot: Snapshot) -> ClaimView | None:
    return view.read(backwards, snapshot.ontology) if view and view.backwards != backwards else view


def _kind(id: str, before: ClaimView | None, after: ClaimView | None) -> ChangeKind:
    if after and after.id != id:
        return ChangeKind.JOINED
    if not after or after.status is Status.DEPRECATED:
        return ChangeKind.RETRACTED
    if not before or before.id != id or before.status is Status.DEPRECATED:
        return ChangeKind.ADDED
    return ChangeKind.EVIDENCE if before.number == after.number else ChangeKind.REVISED


def imports(snapshot: Snapshot, first: int, skip: int = 0, id: str | None = None) -> list[ImportView]:
    """Newest first."""
    limits.check_page(first, skip)
    rows = snapshot.run(cypher("imports"), first=first, skip=skip, id=id and check_filled("import", id))
    return [
        ImportView(
            id=row["id"],
            name=row["name"],
            observed_at=read_time(row["observedAt"]),
            finished=row["finished"],
            revisions=row["revisions"],
            incomplete=row["incomplete"],
            refused_count=row["refusedCount"],
            authors=row["authors"],
        )
        for row in rows
    ]
