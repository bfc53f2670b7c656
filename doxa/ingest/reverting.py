"""`revert`: undoes a commit or a whole import, as a new commit."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import not_found, shown
from doxa.core.ids import Kind
from doxa.ingest.files import cypher
from doxa.ingest.ontology_edit import revert_documents
from doxa.ingest.transaction import Job, Receipt, run_write
from doxa.ingest.write import Outcome, Request, Write
from doxa.queries.commits import Operation, imports


class _State(NamedTuple):
    """Of a statement or an observation."""

    id: str
    handle: str
    revision: int
    withdrawal: str | None
    withdrawn_in: int | None
    keys: list[tuple[str, int | None, int | None]]


def revert_commit(request: Request, revision: int) -> Receipt:
    def act(write: Write) -> Outcome:
        if not 0 < revision < write.revision:
            raise not_found(f"Space {shown(write.space)} has no commit {revision}. Give 1 to {write.revision - 1}.")
        return _revert(write, [revision])

    return run_write(request, Job(Operation.REVERT, act, revision))


def revert_import(request: Request, id: str) -> Receipt:
    def act(write: Write) -> Outcome:
        if not (found := imports(write.snapshot(write.revision - 1), 1, id=id)):
            raise not_found(f"Space {shown(write.space)} has no import {shown(id)}. See `imports` for their ids.")
        write.link.run(cypher("finish_import"), space=write.space, id=id, revision=write.revision - 1)
        return _revert(write, found[0].revisions)

    return run_write(request, Job(Operation.REVERT, act, id))


def _revert(write: Write, in_order: list[int]) -> Outcome:
    """What the commits made live is withdrawn, and what they withdrew comes back. Later commits stand."""
    revisions, parameters = set(in_order), {"space": write.space, "revisions": in_order}
    admitted, withdrawn, edited_ontology = write.link.run(cypher("effects"), **parameters)[0]
    limits.at_most(
        "Statements to revert", len(admitted + withdrawn), limits.COMMIT_STATEMENTS, "Revert its commits one by one."
    )
    if edited_ontology:
        revert_documents(write, in_order[0])

    statements = write.loader.find_statements("ids_and_amendments", _of_kind(admitted, Kind.STATEMENT))
    for stored in statements:
        write.withdraw(stored)
    # Undoing an `end` must not bring back a statement whose amended copy has been retracted since.
    amended = {each.statement.amends for each in statements if each.statement.amends}
    retracted = amended - {each.statement.amends for each in statements if each.evidence}

    states = {
        each.id: each
        for each in map(_State._make, write.link.run(cypher("states"), **parameters, ids=admitted + withdrawn))
    }
    write.delta.handles.update((each.id, each.handle) for each in states.values())
    for each in map(states.__getitem__, admitted):
        if each.id.startswith(Kind.OBSERVATION) and not each.withdrawal:
            write.withdraw_node(each.id)
        for handle, freed_in, restored_in in each.keys:
            if freed_in is None and (each.revision in revisions or restored_in in revisions):
                _set_key(write, handle, {"freedIn": write.revision})

    returning = [id for id in withdrawn if states[id].withdrawal and states[id].withdrawn_in in revisions]
    for stored in write.loader.find_statements("ids", _of_kind(returning, Kind.STATEMENT)):
        if (stored.statement.amends or stored.statement.id) not in retracted:
            write.reinstate(stored)
    for id in _of_kind(returning, Kind.OBSERVATION):
        write.admit(id)
    for id in write.admitted:
        write.delta.update_edge(states[id].withdrawal or "", {"untilRevision": write.revision})
        for handle, freed_in, _ in states[id].keys:
            if freed_in in revisions:
                _set_key(write, handle, {"freedIn": None, "restoredIn": write.revision})
    if write.altered:
        _revert_corrections(write, in_order)
    return Outcome(reverts=in_order)


def _revert_corrections(write: Write, revisions: Sequence[int]) -> None:
    for edge, is_open, *ends in write.link.run(cypher("corrections"), space=write.space, revisions=revisions):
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
