"""`revert`: undoes a commit or a whole import, as a new commit."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.errors import bad_input, not_found, shown
from doxa.core.ids import Kind
from doxa.ingest.commit.permissions import scope_for
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.request import Change, Outcome
from doxa.ingest.commit.transaction import Job
from doxa.ingest.commit.write import Write
from doxa.ingest.files import cypher
from doxa.ingest.mutations import revert_belief
from doxa.ingest.mutations.ontology_edit import revert_documents
from doxa.ingest.mutations.revert_identity import undo_identity
from doxa.queries.log.commits import Operation, commits_at, imports


class _State(NamedTuple):
    """Of a statement or an observation."""

    id: str
    handle: str
    revision: int
    withdrawal: str | None
    withdrawn_in: int | None
    keys: list[tuple[str, int | None, int | None]]


def revert_commit(revision: int) -> Job:
    def act(write: Write) -> Outcome:
        if not 0 < revision < write.revision:
            raise not_found(f"Space {shown(write.space)} has no commit {revision}. Give 1 to {write.revision - 1}.")
        write.change = Change(Operation.REVERT, {"revision": revision}, f"Revert commit {revision}")
        return _revert(write, [revision])

    return Job(Operation.REVERT, act, revision)


def revert_import(id: str) -> Job:
    def act(write: Write) -> Outcome:
        if not (found := imports(write.before, 1, id=id)):
            raise not_found(f"Space {shown(write.space)} has no import {shown(id)}. See `imports` for their ids.")
        if not found[0].finished:
            write.connection.run(cypher("finish_import"), space=write.space, id=id, revision=write.revision)
            write.altered = True
        write.change = Change(Operation.REVERT, {"import": id}, f"Revert the import of {found[0].name}")
        return _revert(write, found[0].revisions)

    return Job(Operation.REVERT, act, id)


def _revert(write: Write, revisions: list[int]) -> Outcome:
    """What the commits made live is withdrawn, and what they withdrew comes back. Later commits stand."""
    _check_allowed(write, revisions)
    effects = write.connection.run(cypher("effects"), space=write.space, revisions=revisions)
    admitted, withdrawn, keys, edited_ontology, rated, released, quarantined, canon, entities = effects[0]
    revert_belief.undo_edges(write, revisions, _of_kind(admitted, Kind.EDGE), _of_kind(withdrawn, Kind.EDGE))
    admitted, withdrawn = ([id for id in each if not id.startswith(Kind.EDGE)] for each in (admitted, withdrawn))
    ids = admitted + withdrawn
    limits.at_most("Statements to revert", len(ids), limits.COMMIT_STATEMENTS, "Revert its commits one by one.")
    if edited_ontology:
        revert_documents(write, revisions[0])
    states = {row[0]: _State(*row) for row in write.connection.run(cypher("states"), space=write.space, ids=ids)}
    write.delta.handles.update((each.id, each.handle) for each in states.values())
    admitted, withdrawn = ([id for id in each if id in states] for each in (admitted, withdrawn))  # else erased
    reverted = set(revisions)

    # An `end` swaps a statement for a copy. That swap is undone only if nothing has happened to the copy since.
    taken = write.loader.find_statements("ids", _of_kind(withdrawn, Kind.STATEMENT))
    given = write.loader.find_statements("ids_and_amendments", _of_kind(admitted, Kind.STATEMENT))
    swapped = {_origin(each) for each in taken} & {_origin(each) for each in given}
    gone = {each.statement.id for each in given if not each.evidence}.intersection(admitted)
    settled = swapped & {_origin(write.loader.statements[id]) for id in gone}
    for each in given:
        if _origin(each) not in settled:
            write.withdraw(each)
    for state in map(states.__getitem__, admitted):
        if not state.id.startswith(Kind.STATEMENT) and not state.withdrawal:
            write.withdraw_node(state.id)
        if state.id not in write.loader.statements or _origin(write.loader.statements[state.id]) not in swapped:
            keys += [
                handle
                for handle, freed_in, restored_in in state.keys
                if freed_in is None and (state.revision in reverted or restored_in in reverted)
            ]
    for handle in set(keys):
        _set_key(write, handle, {"freedIn": write.revision})

    for each in taken:
        if states[each.statement.id].withdrawn_in in reverted and _origin(each) not in settled:
            write.reinstate(each)
    for id in withdrawn:
        if not id.startswith(Kind.STATEMENT) and states[id].withdrawn_in in reverted:
            write.admit(id)
    for state in map(states.__getitem__, write.log.admitted):
        write.delta.update_edge(state.withdrawal or "", {"untilRevision": write.revision})
        for handle, freed_in, _ in state.keys:
            if freed_in is not None:
                _set_key(write, handle, {"freedIn": None, "restoredIn": write.revision})
    revert_belief.undo_trust(write, revisions[0], rated)
    revert_belief.undo_moves(write, released, quarantined)
    revert_belief.undo_canon(write, canon)
    if len(revisions) == 1:
        undo_identity(write, revisions[0], entities)
    if write.altered:
        _revert_corrections(write, revisions)
    return Outcome(reverts=revisions)


def _check_allowed(write: Write, revisions: list[int]) -> None:
    for commit in commits_at(write.before, revisions):
        if commit.operation is Operation.ERASE:
            raise bad_input(f"Commit {commit.revision} is an erasure, which cannot be undone. Record the facts again.")
        write.connection.caller.require(scope_for(commit.operation), f"Reverting {commit.operation.name}")
        if commit.author != write.request.author:
            write.connection.caller.require(Scope.REVIEW, "Reverting another caller's commit")


def _origin(stored: StoredStatement) -> str:
    return stored.statement.amends or stored.statement.id


def _revert_corrections(write: Write, revisions: Sequence[int]) -> None:
    for edge, is_open, *ends in write.connection.run(cypher("corrections"), space=write.space, revisions=revisions):
        if is_open:
            write.delta.update_edge(edge, {"untilRevision": write.revision})
        else:
            write.delta.handles.update(ends)
            write.delta.edge(ends[0][0], "CORRECTS", ends[1][0], write.opened)


def _set_key(write: Write, handle: str, properties: dict[str, int | None]) -> None:
    write.delta.handles[handle] = handle
    write.delta.update_node(handle, properties)
    write.altered = True


def _of_kind(ids: Sequence[str], kind: Kind) -> list[str]:
    return [id for id in ids if id.startswith(kind)]
