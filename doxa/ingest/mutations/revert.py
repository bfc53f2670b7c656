"""`revert`: undoes a commit or a whole import, as a new commit."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.errors import bad_input, not_found, shown
from doxa.core.ids import Kind
from doxa.ingest.commit.job import Job, Outcome, QueuedMutation
from doxa.ingest.commit.permissions import scope_for
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations import revert_belief
from doxa.ingest.mutations.imports.snapshots.revert import (
    left_to_snapshots,
    refuse_part_of_snapshot,
    refuse_undoing_takeover,
    reinstate,
    revert_snapshots,
)
from doxa.ingest.mutations.ontology_edit import revert_documents
from doxa.ingest.mutations.revert_identity import undo_identity
from doxa.ingest.mutations.revert_runs import update_run_state
from doxa.queries.log.commits import CommitView, ImportView, Operation, commits_at, imports
from doxa.queries.texts.notes import versions
from doxa.store.rows import Row, rows_as


class _State(NamedTuple):
    """Of a statement or an observation."""

    id: str
    handle: str
    revision: int
    withdrawal: str | None
    withdrawn_in: int | None
    keys: list[Row]
    """The `handle` of each, and the revisions that it was `freedIn` and `restoredIn`."""


def revert_commit(revision: int) -> Job:
    def stage(write: Write) -> Outcome:
        if not 0 < revision < write.revision:
            raise not_found(f"Space {shown(write.space)} has no commit {revision}. Give 1 to {write.revision - 1}.")
        refuse_part_of_snapshot(write, revision)
        return _revert(write, [revision])

    queued = QueuedMutation({"revision": revision}, f"Revert commit {revision}")
    return Job(Operation.REVERT, stage, revision, for_review=lambda _: queued)


def revert_import(id: str) -> Job:
    def known_import(write: Write) -> ImportView:
        if not (found := imports(write.before, 1, id=id)):
            raise not_found(f"Space {shown(write.space)} has no import {shown(id)}. See `imports` for their ids.")
        return found[0]

    def stage(write: Write) -> Outcome:
        found = known_import(write)
        if not found.finished:
            write.connection.run(cypher("finish_import"), space=write.space, id=id, revision=write.revision)
            write.changes.unlisted = True
        return _revert(write, found.revisions)

    def for_review(write: Write) -> QueuedMutation:
        return QueuedMutation({"import": id}, f"Revert the import of {known_import(write).name}")

    return Job(Operation.REVERT, stage, id, for_review=for_review)


def _revert(write: Write, revisions: list[int]) -> Outcome:
    """What the commits made live is withdrawn, and what they withdrew comes back. Later commits stand."""
    commits = commits_at(write.before, revisions)
    _check_allowed(write, commits)
    (effects,) = write.connection.run(cypher("effects"), space=write.space, revisions=revisions)
    admitted, withdrawn = effects["admitted"], effects["withdrawn"]
    revert_belief.undo_edges(write, revisions, _of_kind(admitted, Kind.EDGE), _of_kind(withdrawn, Kind.EDGE))
    nodes = [id for id in (*admitted, *withdrawn) if not id.startswith(Kind.EDGE)]
    snapshots = _of_kind(nodes, Kind.SNAPSHOT)
    advice = "Import another file for its date, in its place." if snapshots else "Revert its commits one by one."
    limits.at_most("Statements to revert", len(nodes), limits.COMMIT_STATEMENTS, advice)
    if effects["editedOntology"]:
        revert_documents(write, revisions[0])
    overtaken = _overtaken_notes(write, admitted, withdrawn)
    states = _states(write, [id for id in nodes if id not in overtaken])
    _undo_nodes(write, set(revisions), effects, states, snapshots)
    names_go_back = revert_snapshots(write, snapshots)
    revert_belief.undo_trust(write, revisions[0], effects["rated"])
    revert_belief.undo_moves(write, effects["released"], effects["quarantined"])
    revert_belief.undo_canon(write, [(each["claim"], each["canonized"]) for each in effects["canon"]])
    if len(revisions) == 1 and names_go_back:
        undo_identity(write, revisions[0], effects["entities"])
    elif snapshots and names_go_back:
        for revision in revisions:
            (own,) = write.connection.run(cypher("effects"), space=write.space, revisions=[revision])
            undo_identity(write, revision, own["entities"])
    if write.has_changes:
        _revert_corrections(write, revisions)
        if len(commits) == 1:
            update_run_state(write, commits[0])
    return Outcome(reverts=revisions)


def _overtaken_notes(write: Write, admitted: list[str], withdrawn: list[str]) -> set[str]:
    """The versions of notes that stay withdrawn, since a later commit has set or removed the note."""
    taken = _of_kind(withdrawn, Kind.OBSERVATION)
    if not taken or not (history := versions(write.before, past=True)):
        return set()
    standing, given, gone, found = versions(write.before), set(admitted), set(taken), set[str]()
    for name, own in history.items():
        ids = {each.id for each in own}
        if ids & gone and {each.id for each in standing.get(name, ())} - gone != ids & given:
            found |= ids & gone
            write.warn(f"The note {shown(own[0].name)} has changed since, so its earlier version does not come back.")
    return found


def _states(write: Write, ids: list[str]) -> dict[str, _State]:
    """What has been erased has none."""
    states = rows_as(_State, write.connection.run(cypher("states"), space=write.space, ids=ids))
    write.delta.handles.update((each.id, each.handle) for each in states)
    return {each.id: each for each in states}


def _undo_nodes(
    write: Write, reverted: set[int], effects: Row, states: dict[str, _State], snapshots: list[str]
) -> None:
    """Statements, observations and remarks, with their keys."""
    admitted = [id for id in effects["admitted"] if id in states]
    withdrawn = [id for id in effects["withdrawn"] if id in states]
    taken = write.loader.find_statements("ids", _of_kind(withdrawn, Kind.STATEMENT))
    given = write.loader.find_statements("ids_and_amendments", _of_kind(admitted, Kind.STATEMENT))
    refuse_undoing_takeover(write, snapshots, taken)
    if rows := left_to_snapshots(write, reverted, bool(snapshots), taken, given):
        quotes = {each.statement.observation for each in given if each.statement.id in rows}
        taken, given = ([each for each in own if each.statement.id not in rows] for own in (taken, given))
        admitted = [id for id in admitted if id not in rows and id not in quotes]

    # An `end` swaps a statement for a copy. That swap is undone only if nothing has happened to the copy since.
    swapped = {_origin(each) for each in taken} & {_origin(each) for each in given}
    gone = {each.statement.id for each in given if not each.evidence}.intersection(admitted)
    settled = swapped & {_origin(write.loader.statements[id]) for id in gone}

    for each in given:
        if _origin(each) not in settled:
            write.withdraw(each)
    # What was extracted from an observation afterwards goes with it.
    observations = _of_kind(admitted, Kind.OBSERVATION)
    for each in write.loader.find_statements("observation", observations) if observations else ():
        if each.statement.provenance.extractor:
            write.withdraw(each)
    keys_to_free = set(effects["keys"])
    for id in admitted:
        state = states[id]
        if not id.startswith(Kind.STATEMENT) and not state.withdrawal:
            write.changes.withdrawn.append(id)
        if id not in write.loader.statements or _origin(write.loader.statements[id]) not in swapped:
            keys_to_free.update(
                key["handle"]
                for key in state.keys
                if key["freedIn"] is None and (state.revision in reverted or key["restoredIn"] in reverted)
            )
    for handle in keys_to_free:
        _set_key(write, handle, {"freedIn": write.revision})

    back = [each for each in taken if states[each.statement.id].withdrawn_in in reverted]
    reinstate(write, (each for each in back if _origin(each) not in settled), min(reverted, default=0))
    for id in withdrawn:
        if not id.startswith(Kind.STATEMENT) and states[id].withdrawn_in in reverted:
            write.changes.admitted.append(id)
    for id in filter(states.__contains__, write.changes.admitted):
        write.delta.update_edge(states[id].withdrawal or "", {"untilRevision": write.revision})
        for key in states[id].keys:
            if key["freedIn"] is not None:
                _set_key(write, key["handle"], {"freedIn": None, "restoredIn": write.revision})


def _check_allowed(write: Write, commits: list[CommitView]) -> None:
    for commit in commits:
        if commit.operation is Operation.ERASE:
            raise bad_input(f"Commit {commit.revision} is an erasure, which cannot be undone. Record the facts again.")
        write.connection.caller.require(scope_for(commit.operation), f"Reverting {commit.operation.name}")
        if commit.author != write.request.author:
            write.connection.caller.require(Scope.REVIEW, "Reverting another caller's commit")


def _origin(stored: StoredStatement) -> str:
    return stored.statement.amends or stored.statement.id


def _revert_corrections(write: Write, revisions: Sequence[int]) -> None:
    for row in write.connection.run(cypher("corrections"), space=write.space, revisions=revisions):
        if row["stands"]:
            write.delta.update_edge(row["handle"], {"untilRevision": write.revision})
        else:
            write.delta.handles |= {row["new"]: row["newHandle"], row["old"]: row["oldHandle"]}
            write.delta.edge(row["new"], "CORRECTS", row["old"], write.delta.opened)


def _set_key(write: Write, handle: str, properties: dict[str, int | None]) -> None:
    write.delta.update_node(write.delta.by_handle(handle), properties)
    write.changes.unlisted = True


def _of_kind(ids: Sequence[str], kind: Kind) -> list[str]:
    return [id for id in ids if id.startswith(kind)]
