"""Takes proposals through the validator: into the graph, to the review queue, or nowhere."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits, review_budget
from doxa.core.errors import conflict
from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.proposals import (
    Assemble,
    Canonize,
    Decanonize,
    Discover,
    Extract,
    Fate,
    Merge,
    Move,
    Objection,
    Proposal,
    Rate,
    Rebut,
    Release,
    Summarize,
    Synthesize,
    Tune,
)
from doxa.core.text import fold
from doxa.ingest.commit.admission import Admission, Circumstances
from doxa.ingest.commit.claims import read_claims
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.lock import Feature
from doxa.ingest.commit.remarks import CLAIMS_NAMED, add_remark
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import Write
from doxa.ingest.extraction.extracted_claims import ExtractedClaims, claim_from_json, extracted_drafts
from doxa.ingest.mutations import edges, merges, settlements
from doxa.ingest.mutations.canon import set_canonical
from doxa.ingest.mutations.discover_ontology import queue_discovery
from doxa.ingest.mutations.proposal_validator import Validator
from doxa.ingest.mutations.tiers import add_move
from doxa.ingest.mutations.trust import rate
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts import remarks
from doxa.queries.texts.observations import observations_by_id


class Decision(NamedTuple):
    proposal: Proposal
    fate: Fate
    objection: Objection | None


def _lookup_for(space: str, proposals: Sequence[Proposal], sources: dict[str, str]) -> Lookup:
    """`sources` has the source of each observation that is extracted from."""
    lookup = Lookup(sources=set(map(fold, sources.values())))
    for each in proposals:
        match each.change:
            case Extract(observation, _, claims):
                source = sources.get(observation, "")
                for draft in extracted_drafts(space, observation, map(claim_from_json, claims), source):
                    draft.look_up(lookup)
            case Merge(entity, into):
                lookup.entities |= {(entity, None): None, (into, None): None}
            case Synthesize(contexts=contexts):
                lookup.contexts.update(fold(name) for name in contexts or () if name)
    return lookup


def prepared(snapshot: Snapshot, proposals: Sequence[Proposal]) -> Lookup:
    """The names that a write must know of before it takes the lock."""
    read = observations_by_id(
        snapshot, [each.change.observation for each in proposals if isinstance(each.change, Extract)]
    )
    lookup = _lookup_for(snapshot.space, proposals, {each.id: each.source for each in read if each})
    lookup.sources.add(fold(snapshot.connection.caller.name))
    return lookup


def decide(
    write: Write, proposals: Sequence[Proposal], hold: str | None = None, unbidden: bool = False
) -> list[Decision]:
    """With a reason to `hold`, what passes waits for a reviewer too, as one item.

    If nobody asked for these steps by name, they are `unbidden`, and what they queue is subject to the review budget.
    """
    validator, decisions = Validator(write, proposals, write.reviewed), []
    stager = _ProposalStager(write, validator)
    unopposed = Fate.HELD if hold else Fate.APPLIED
    for each in proposals:
        objection = validator.objection(each)
        fate = objection.fate if objection else unopposed
        decisions.append(Decision(each, fate, objection))
        if fate is Fate.APPLIED:
            stager.apply(each)
        elif objection and fate is Fate.QUEUED:
            why = f"Confidence {each.confidence:.2f}; {objection.value}."
            _queue(write, [each], each.summary, why, review_budget.importance(each) if unbidden else None)
    stager.admission.settle()
    if held := [each.proposal for each in decisions if each.fate is Fate.HELD]:
        _queue(write, held, f"The {len(held):,} changes of a run of consolidation", hold or "")
    return decisions


def _queue(
    write: Write, proposals: Sequence[Proposal], summary: str, why: str, importance: float | None = None
) -> None:
    first, claims = proposals[0], _claims_of(proposals)
    if isinstance(first.change, Discover):
        queue_discovery(write, first.change.turtle, first.change.why, claims, importance)
        return
    arguments = json.dumps({"proposals": [each.stored() for each in proposals]})
    asked = {"operation": Operation.CONSOLIDATE.name, "arguments": arguments, "summary": summary, "why": why}
    mark = first.mark if len(proposals) == 1 else None
    add_remark(write, Kind.PROPOSAL, asked | {"claims": claims, "mark": mark, "importance": importance})


def _claims_of(proposals: Sequence[Proposal]) -> list[str]:
    return list({id: None for each in proposals for id, _ in each.claims})[:CLAIMS_NAMED]


def accept(snapshot: Snapshot, stored: list[list[object]]) -> Job:
    """For a reviewer. Of a run that was held, whatever is still founded goes in."""
    proposals = list(map(Proposal.of, stored))

    def stage(write: Write) -> Outcome:
        dropped = [each for each in decide(write, proposals) if each.objection]
        if len(dropped) == len(proposals) and (objection := dropped[0].objection):
            raise conflict(f"It can no longer be made, since {objection.value}. Reject it.")
        if dropped:
            write.warn(f"{len(dropped):,} of its {len(proposals):,} changes were left out, being no longer founded.")
        return Outcome(claims=_claims_of(proposals))

    return Job(Operation.CONSOLIDATE, stage, None, prepared(snapshot, proposals))


class _ProposalStager:
    def __init__(self, write: Write, validator: Validator) -> None:
        self._write, self._read, self.admission = write, validator, Admission(write)
        self._extracting: dict[str, ExtractedClaims] = {}
        if ids := list(validator.observations):
            write.loader.find_observations(ids)

    def apply(self, proposal: Proposal) -> None:
        write = self._write
        match change := proposal.change:
            case Summarize(text, writer, previous):
                self._summarize(proposal, text, writer, previous)
            case Synthesize():
                settlements.settle(write, change)
                self._summarize(proposal, change.text)
            case Assemble():
                self._assemble(change)
            case Tune(what, values):
                write.changes.features.add(Feature.TUNINGS)
                add_remark(write, Kind.TUNING, {"what": what, "names": list(values), "values": list(values.values())})
            case Move(memory, tier, why):
                now = self._read.placings[memory]
                add_move(write, memory, now, Tier[tier], why, now.pinned)
            case Rate(trusts):
                rate(write, {id: write.trust(id)._replace(learned=level) for id, level in trusts.items()})
            case Release(claim):
                read_claims(write, [claim])
                for stored in write.loader.find_statements("claims", [claim]):
                    write.move(stored, None)
            case Extract():
                self._extract(change)
            case Rebut(claim, by):
                edges.add_edge(claim, by, round(proposal.confidence, 2), rebuts=True).stage(write)
            case Merge(entity, into):
                merges.merge(write, entity, into, into)
            case Canonize(claim):
                set_canonical(write, claim, True)
            case Decanonize(claim):
                set_canonical(write, claim, False)

    def _summarize(self, proposal: Proposal, text: str, writer: str | None = None, previous: str | None = None) -> None:
        """It cites by edges too, so that erasing any of its evidence erases it."""
        write, quotes, claims = self._write, proposal.quotes, [id for id, _ in proposal.claims]
        if earlier := self._read.summaries.get(previous or ""):
            write.delta.handles[earlier.id] = earlier.handle
            write.changes.withdrawn.append(earlier.id)
        if not text:
            return
        write.changes.features.add(Feature.SUMMARIES)
        id = add_remark(write, Kind.SUMMARY, {
            "text": text,
            "writer": writer,
            "version": earlier.version + 1 if earlier else 1,
            "previous": previous,
            "mark": proposal.mark,
            "quoted": [each.observation for each in quotes] or None,
            "starts": [each.start for each in quotes] or None,
            "ends": [each.end for each in quotes] or None,
            "claims": claims or None,
        })  # fmt: skip
        for cited in dict.fromkeys([*(each.observation for each in quotes), *claims]):
            write.delta.edge(id, "CITES", cited)

    def _assemble(self, change: Assemble) -> None:
        """One that has not changed keeps its id."""
        write = self._write
        wanted = {(name, *entities, *claims): (name, entities, claims) for name, entities, claims in change.assemblies}
        for each in remarks.assemblies(write.before, limits.PAGE_SIZE):
            if not wanted.pop((each.name, *each.entities, *each.claims), None):
                write.delta.handles[each.id] = each.handle
                write.changes.withdrawn.append(each.id)
        for name, entities, claims in reversed(wanted.values()):
            add_remark(write, Kind.ASSEMBLY, {"name": name, "entities": entities, "claims": claims})

    def _extract(self, change: Extract) -> None:
        write, said = self._write, self._read.observations[change.observation]
        if change.extractor not in self._extracting:
            self._extracting[change.extractor] = ExtractedClaims(write, self.admission, change.extractor)
        drafts = extracted_drafts(write.space, said.id, map(claim_from_json, change.claims), said.source)
        circumstances = Circumstances(said.observed_at, said.id, source=write.terms.source(said.source))
        self._extracting[change.extractor].admit(drafts, circumstances)
