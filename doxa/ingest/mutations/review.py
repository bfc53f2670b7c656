"""`accept` and `reject`: a reviewer's decision on an item of the review queue."""

from collections.abc import Callable
from dataclasses import replace

from doxa.core.errors import DoxaError, not_found, shown
from doxa.core.ids import Kind, is_id
from doxa.core.planner.status import Status
from doxa.core.text import check_filled
from doxa.core.time import parse_time
from doxa.ingest.commit.claims import read_claims, withdraw_statements
from doxa.ingest.commit.flags import held_with
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.rows import claim_from_row
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations import amend, corrections, entity_names, merges, revert
from doxa.ingest.mutations.discover_ontology import adopt
from doxa.ingest.mutations.edges import edges_to
from doxa.ingest.mutations.proposals import accept as accept_proposals
from doxa.ingest.mutations.resolve_conflict import resolve
from doxa.ingest.mutations.set_note import set_note
from doxa.queries.belief import conflicts
from doxa.queries.belief.review import REBUTTAL_PREFIX, Proposal, proposals
from doxa.queries.cypher_files import cypher
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import open_snapshot
from doxa.queries.texts.observations import observations_by_id


def review(request: Request, item: str, accept: bool) -> Job:
    check_filled("item", item)
    if is_id(item, Kind.PROPOSAL):
        job = _proposal(request, item, accept)
    elif item.startswith(conflicts.PREFIX) and accept:
        job = resolve(request, item, None, None, None, None)
    else:
        kinds = {conflicts.PREFIX: _dismiss, REBUTTAL_PREFIX: _rebuttal, f"{Kind.FLAG}_": _flag}
        decide: Callable[[Write, str, bool], Outcome] = kinds.get(item[:4], _quarantine)
        job = Job(Operation.ACCEPT, lambda write: decide(write, item, accept), item)
    return replace(job, operation=Operation.ACCEPT if accept else Operation.REJECT, input=item, reviewed=True)


def _not_waiting(write: Write, item: str) -> DoxaError:
    return not_found(f"{shown(item)} does not wait for review in space {shown(write.space)}. See `reviewQueue`.")


def _quarantine(write: Write, id: str, accept: bool) -> Outcome:
    read_claims(write, [id])
    if not (claim := write.workspace.claims.get(id)) or claim.version.status is not Status.QUARANTINED:
        raise _not_waiting(write, id)
    if accept:
        for stored in write.loader.find_statements("claims", [id]):
            write.move(stored, None)
    else:
        withdraw_statements(write, "claims", id)
    return Outcome(claims=[id])


def _flag(write: Write, item: str, accept: bool) -> Outcome:
    found = write.before.run(cypher("flagged"), ids=[item])
    said = observations_by_id(write.before, [found[0]["about"]])[0] if found else None
    if not said or said.withdrawn:
        raise _not_waiting(write, item)
    if not accept:
        return corrections.withdraw(corrections.Withdrawal.OBSERVATION, said.id).stage(write)
    write.delta.handles[item] = found[0]["handle"]
    write.changes.withdrawn.append(item)
    for stored in held_with(write, said.id):
        write.move(stored, None)
    return Outcome(observations=[said.id])


def _rebuttal(write: Write, item: str, accept: bool) -> Outcome:
    id = f"{Kind.CLAIM}_{item.removeprefix(REBUTTAL_PREFIX)}"
    read_claims(write, [id])
    weighed = write.beliefs.weighed.get(id)
    if id not in write.workspace.claims or not weighed or not weighed.belief.rebutted:
        raise _not_waiting(write, item)
    if accept:
        withdraw_statements(write, "claims", id)
    else:
        write.beliefs.withdrawn_edges.extend(each for each in edges_to(write, id) if each.rebuts)
    return Outcome(claims=[id])


def _dismiss(write: Write, id: str, _accept: bool) -> Outcome:
    before = write.before
    if not (conflict := conflicts.open_conflict(before, id)) or conflicts.dismissals(before, [id]):
        raise _not_waiting(write, id)
    add_remark(write, Kind.DISMISSAL, {"item": id})
    return Outcome(claims=[conflict.a.id, conflict.b.id])


def _proposal(request: Request, id: str, accept: bool) -> Job:
    """A proposal never changes, so it can be read before the lock is taken."""
    foreseen = proposals(open_snapshot(request.connection, request.space), [id]).get(id)
    job = _job_of(request, foreseen) if foreseen and accept else Job(Operation.REJECT, lambda _: Outcome(), id)

    def stage(write: Write) -> Outcome:
        if not foreseen or not (proposal := proposals(write.before, [id]).get(id)):
            raise _not_waiting(write, id)
        outcome = job.stage(write) if accept else Outcome(claims=proposal.claims)
        write.delta.handles[id] = proposal.handle
        if id not in write.changes.withdrawn:
            write.changes.withdrawn.append(id)
        return outcome

    return replace(job, stage=stage)


def _job_of(request: Request, proposal: Proposal) -> Job:
    given = proposal.arguments
    match proposal.operation:
        case Operation.END:
            return corrections.end(request, given["claim"], parse_time(given["at"]), given["source"])
        case Operation.DISCOVER_ONTOLOGY:
            return Job(proposal.operation, lambda write: adopt(write, [given["turtle"]]), proposal.id)
        case Operation.CONSOLIDATE:
            return accept_proposals(open_snapshot(request.connection, request.space), given["proposals"])
        case Operation.RETRACT:
            return corrections.retract(given["claim"])
        case Operation.CORRECT:
            return corrections.correct(request, given["claim"], claim_from_row(given["replacement"]))
        case Operation.AMEND:
            return amend.proposed_amendment(request, given)
        case Operation.RENAME_ENTITY:
            return entity_names.rename(**given)
        case Operation.MERGE_ENTITIES:
            return merges.merge_entities(**given)
        case Operation.UNMERGE_ENTITY:
            return merges.unmerge_entity(**given)
        case Operation.SPLIT_ENTITY:
            return merges.split_entity(**given)
        case Operation.SET_NOTE:
            return set_note(request, **given)
        case Operation.WITHDRAW:
            return corrections.withdraw(corrections.Withdrawal(given["kind"]), given["target"])
    return revert.revert_import(given["import"]) if "import" in given else revert.revert_commit(given["revision"])
