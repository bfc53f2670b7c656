"""The one validator between any proposer and the graph. It runs under the space's lock as changes are made."""

from collections.abc import Sequence

from doxa.core.errors import Code, DoxaError
from doxa.core.forgetting_curve import Tier
from doxa.core.planner.status import Status
from doxa.core.proposals import (
    PLAUSIBLE,
    SURE,
    Assemble,
    Canonize,
    Decanonize,
    Discover,
    Extract,
    Merge,
    Move,
    Objection,
    Proposal,
    Quote,
    Rate,
    Rebut,
    Release,
    Summarize,
    Synthesize,
    Tune,
)
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.commit.screen import hostile, without_credentials
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.extraction.extracted_claims import claim_from_json, extracted_drafts
from doxa.ingest.mutations.discover_ontology import proposed_before
from doxa.ingest.mutations.settlements import Disputes
from doxa.language.screening.flags import flags_of
from doxa.queries.belief.canon import rule_checks
from doxa.queries.claims.details import known_claims
from doxa.queries.claims.search import Search
from doxa.queries.claims.tiers import tier_placements
from doxa.queries.entities.lookup import name_matches
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.texts import remarks
from doxa.queries.texts.observations import observations_by_id

_CANONICAL = frozenset({Status.CANONICAL})


class Validator:
    """It reads all that these proposals rest on at once, as it stood before the write."""

    def __init__(self, write: Write, proposals: Sequence[Proposal], reviewed: bool) -> None:
        """If they are `reviewed`, a reviewer has settled all but whether each is still founded."""
        self._write, self._reviewed, before = write, reviewed, write.before
        quoted = list({quote.observation for each in proposals for quote in each.quotes})
        self.observations = {each.id: each for each in observations_by_id(before, quoted) if each}
        self.claims = known_claims(before, {id for each in proposals for id, _ in each.claims})
        self._disputes = Disputes(write, proposals, self.claims, reviewed)
        self.placings = tier_placements(
            before, [each.change.memory for each in proposals if isinstance(each.change, Move)]
        )
        marks = [each.mark for each in proposals if each.mark]
        self._seen = {row["mark"] for row in before.run(cypher("marks"), marks=marks)} if marks else set()
        emptied = [id for each in proposals if isinstance(each.change, Summarize) for id in each.change.gone]
        standing = remarks.summaries_citing(before, [*quoted, *self.claims, *emptied])
        self.summaries = {each.id: each for each in standing}
        self._cited = {id for each in standing for id in each.observations}
        ends = {id for each in proposals if isinstance(each.change, Merge) for id in each.change}
        self._roots = {each.entry: each.entity.id for each in name_matches(before, ends)} if ends else {}

    def why_unfounded(self, proposal: Proposal) -> Objection | None:
        """Why not even a reviewer could make the change."""
        if not all(map(self._says, proposal.quotes)):
            return Objection.UNFOUNDED
        if not all(self._stands(proposal, *each) for each in proposal.claims):
            return Objection.CHANGED
        return self._of_its_kind(proposal)

    def objection(self, proposal: Proposal) -> Objection | None:
        if not self._reviewed and proposal.mark in self._seen:
            return Objection.REPEAT
        if objection := self.why_unfounded(proposal):
            return objection
        if self._reviewed:
            return None
        if proposal.confidence < PLAUSIBLE:
            return Objection.UNLIKELY
        self._seen.update(filter(None, [proposal.mark]))
        if self._challenges_canon(proposal):
            return Objection.CANONICAL
        if proposal.needs_reviewer:
            return Objection.REVIEWED
        if isinstance(proposal.change, Synthesize) and self._disputes.is_guarded(proposal):
            return Objection.GUARDED
        return Objection.UNSURE if proposal.confidence < SURE else None

    def _stands(self, proposal: Proposal, id: str, number: int) -> bool:
        """A merge, a settlement or a doubt is proposed only once, so it outlasts a new version of a believed claim."""
        if not (now := self.claims.get(id)):
            return False
        if isinstance(proposal.change, Synthesize) and self._reviewed:
            return now.id == id and now.status in BELIEVED
        if isinstance(proposal.change, Rebut) and proposal.quotes and self._reviewed:
            return now.id == id and now.status in BELIEVED and now.period.end > self._write.before.now
        return now.status in BELIEVED if isinstance(proposal.change, Merge) else (now.id, now.number) == (id, number)

    def _says(self, quote: Quote) -> bool:
        said = self.observations.get(quote.observation)
        if not said or said.withdrawn or said.quarantined or said.stale_since is not None:
            return False
        return bool(quote.text) and said.text[quote.start : quote.end] == quote.text

    def _of_its_kind(self, proposal: Proposal) -> Objection | None:
        write = self._write
        match proposal.change:
            case Summarize(text, writer, previous, revises):
                if not proposal.quotes and (text or not previous):
                    return Objection.UNFOUNDED
                if writer and (hostile(flags_of(text)) or without_credentials(text) != text):
                    return Objection.HOSTILE
                before = self.summaries[previous].observations if previous and previous in self.summaries else []
                others = self._cited.intersection(each.observation for each in proposal.quotes).difference(before)
                outrun = (previous and previous not in self.summaries) or previous in write.changes.withdrawn
                return Objection.CHANGED if outrun or (others and not revises) else None
            case Synthesize() as change:
                return None if self._disputes.still_fits(change) else Objection.CHANGED
            case Canonize(claim) | Decanonize(claim, None) if self._reviewed:
                (checks,) = rule_checks(write.before, [self.claims[claim]])
                is_due = all(each.met for each in checks) == isinstance(proposal.change, Canonize)
                return None if is_due else Objection.CHANGED
            case Move(memory, tier, _, renewed):
                if not (now := self.placings.get(memory)):
                    return Objection.UNFOUNDED
                if now.tier is Tier[tier]:
                    return Objection.REPEAT
                if renewed not in (None, now.renewed) or (now.archived and not now.lasting):
                    return Objection.CHANGED
                return Objection.LASTING if now.lasting and Tier[tier] is not Tier.HOT else None
            case Merge(entity, into):
                return None if (self._roots.get(entity), self._roots.get(into)) == (entity, into) else Objection.CHANGED
            case Extract(observation, _, claims):
                drafts = extracted_drafts(write.space, observation, map(claim_from_json, claims), "")
                return (
                    Objection.REPEAT
                    if all(each.key and each.key.hash in write.locked.keys for each in drafts)
                    else None
                )
            case Tune(what, values):
                return Objection.REPEAT if remarks.tuned(write.before, what) == values else None
            case Rate(trusts):
                if len(write.belief_graph.ratings(list(trusts))) < len(trusts):
                    return Objection.UNFOUNDED
                return Objection.REPEAT if all(write.trust(id).learned == to for id, to in trusts.items()) else None
            case Assemble(assemblies):
                ids = {id for _, entities, _ in assemblies for id in entities}
                return Objection.UNFOUNDED if ids and len(name_matches(write.before, ids)) < len(ids) else None
            case Discover(turtle) if not self._reviewed:
                return Objection.REPEAT if turtle in proposed_before(write) else None
        return None

    def _challenges_canon(self, proposal: Proposal) -> bool:
        """As far as shows without a plan. A run also tries its changes, and is held if they alter such a claim."""
        match proposal.change:
            case Rebut(claim):
                return self.claims[claim].status is Status.CANONICAL
            case Release(claim):
                own = self.claims[claim]
                return self._has_canon(own.head.id, own.property)
            case Extract(_, _, claims):
                return any(self._has_canon(each["subject"], each["predicate"]) for each in claims)
            case Canonize():
                return False
        return any(self.claims[id].status is Status.CANONICAL for id, _ in proposal.claims)

    def _has_canon(self, subject: str, predicate: str) -> bool:
        where = ClaimFilter(subject, predicate, statuses=_CANONICAL)
        try:
            return bool(Search(self._write.before, where, ANYTIME).find(1))
        except DoxaError as error:
            if error.code is not Code.CONFLICT:
                raise
            return False  # several entities have that name, so admission leaves the claim out
