"""Stores what an extractor has found, after checking that each observation still stands as it was read."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from doxa.core.errors import Code, DoxaError
from doxa.core.text import fold
from doxa.core.timeline.statements import RULES, Hold
from doxa.ingest.commit.admission import Admission, Circumstances, Draft, store_key
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.records import Key
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.extraction.decisions import is_decided
from doxa.ingest.extraction.extracted_claims import ExtractedClaims, extracted_drafts
from doxa.ingest.extraction.model_context import ContextReader
from doxa.ingest.extraction.model_proposals import Drop
from doxa.ingest.extraction.tally import Failure, Tally
from doxa.queries.log.commits import Operation
from doxa.queries.texts.observations import ObservationView, observations_by_id

UNREAD, FOR_CHAT = "unread", "forChat"
"""The marks of an observation that waits for the local models, and for the language model."""


class Found(NamedTuple):
    observation: ObservationView
    claims: list[ClaimInput]
    mark: str | None = None
    """The hash of the key which says that this model has read this piece."""
    refuted: Sequence[Draft] = ()
    """What the rules found in it, and a model finds not to follow."""


class Results:
    def __init__(self, request: Request, tally: Tally, context: ContextReader | None) -> None:
        """There is a `context` only if a language model has read them."""
        self._request, self.tally, self._context = request, tally, context

    def commit(self, found: Sequence[Found], extractor: str, waiting_by: str | None = None) -> Receipt:
        """In the background, `waiting_by` is the mark by which the observations were chosen."""
        found = [each for each in found if each.claims or each.mark or each.refuted]
        space = self._request.space
        drafts = [drafts_of(space, each.observation, each.claims) for each in found]
        alike = [
            [_redated(space, each.observation, claim) if each.mark else "" for claim in each.claims] for each in found
        ]
        lookup = Lookup(
            sources={fold(each.observation.source) for each in found}, keys={each.mark for each in found if each.mark}
        )
        lookup.keys.update(hash for own in alike for hash in own if hash)
        lookup.keys.update(draft.key.hash for each in found for draft in each.refuted if draft.key)
        for draft in (draft for own in drafts for draft in own):
            draft.look_up(lookup)
        tally, refused = self.tally, 0

        def stage(write: Write) -> Outcome:
            nonlocal refused
            admission, statements, offered, refused = Admission(write), list[str](), 0, 0
            extracting = ExtractedClaims(write, admission, extractor)
            settings = self._still_standing(write, {each.observation.id: each.observation for each in found})
            if extractor != RULES:
                for row in write.before.run(cypher("erased_from"), ids=list(settings)):
                    del settings[row["id"]]
            for id in self._with_lost_names(write, found) & settings.keys():
                del settings[id]
                tally.failed[id] = Failure(Code.CONFLICT, "What it refers to was removed meanwhile. Extract it again.")
            if waiting_by:
                settings = _still_waiting(write, settings, waiting_by)
                _defer_to_decisions(write, [each for each in found if each.observation.id in settings])
            for (observation, _, mark, _), own, others in zip(found, drafts, alike, strict=True):
                if setting := settings.get(observation.id):
                    fresh = [draft for draft, other in zip(own, others, strict=True) if other not in write.locked.keys]
                    admitted = extracting.admit(fresh, setting)
                    statements += admitted
                    offered, refused = offered + len(own), refused + len(fresh) - len(admitted)
                    if mark and mark not in write.locked.keys:
                        store_key(write, Key(mark, mark), observation.id)
            equals = admission.settle()
            new = [id for id in dict.fromkeys(statements) if write.ids.made(id) and id not in equals]
            tally.added, tally.known = len(new), offered - refused - len(new)
            return Outcome(statements=new)

        receipt = run_write(self._request, Job(Operation.EXTRACT, stage, None, lookup))
        tally.dropped += Counter({Drop.FAILED_CHECK: refused})
        return receipt

    def _with_lost_names(self, write: Write, found: Sequence[Found]) -> set[str]:
        """The observations whose claims have a name from a turn or claim that no longer stands."""
        loans = [(each.observation.id, id) for each in found for claim in each.claims for id in claim.lenders]
        loans = [(borrower, id) for borrower, id in loans if borrower != id]
        gone = self._context.gone(write.before, {id for _, id in loans}) if self._context and loans else set()
        return {borrower for borrower, id in loans if id in gone}

    def _still_standing(self, write: Write, read: dict[str, ObservationView]) -> dict[str, Circumstances]:
        settings, tally = {}, self.tally
        write.loader.find_observations(read)
        for (id, then), now in zip(read.items(), observations_by_id(write.before, list(read)), strict=True):
            if not now or now.withdrawn or now.quarantined or now.stale_since is not None:
                tally.skipped.add(id)
            elif (now.text, now.speaker) != (then.text, then.speaker):
                tally.failed[id] = Failure(Code.CONFLICT, "It was redacted while it was being read. Extract it again.")
            else:
                try:
                    write.require_source(now.source)
                    settings[id] = Circumstances(now.observed_at, id, source=write.terms.source(now.source))
                except DoxaError as error:
                    if error.code is not Code.FORBIDDEN:
                        raise
                    tally.failed[id] = Failure(error.code, error.message)
        return settings


def _still_waiting(write: Write, settings: dict[str, Circumstances], mark: str) -> dict[str, Circumstances]:
    """Another server may have read one meanwhile, or an erasure have taken its mark away."""
    ids = [row["id"] for row in write.before.run(cypher("still_waiting"), ids=list(settings), mark=mark)]
    if mark == UNREAD:
        write.connection.run(cypher("mark_read"), space=write.space, ids=ids)
    return {id: settings[id] for id in ids}


def _defer_to_decisions(write: Write, found: Sequence[Found]) -> None:
    """Unless a person has decided on it since, a sure claim stays sure, and a refuted one goes to quarantine."""
    keys = []
    for observation, claims, _, refuted in found:
        for claim in claims:
            if claim.sure and is_decided(write, claim, observation.revision):
                claim.sure = False
        keys += [own.key.hash for own in refuted if own.key and not is_decided(write, own.claim, observation.revision)]
    ids = [write.locked.keys[hash].target for hash in keys if hash in write.locked.keys]
    for stored in write.loader.find_statements("ids", ids) if ids else ():
        if stored.evidence and not stored.statement.hold:
            write.move(stored, Hold.UNSURE)


def drafts_of(space: str, observation: ObservationView, claims: list[ClaimInput]) -> list[Draft]:
    return extracted_drafts(space, observation.id, claims, observation.source)


def _redated(space: str, observation: ObservationView, claim: ClaimInput) -> str:
    """The hash of the key that it would have with a start, or without. A model may give one on one day only."""
    other = copy(claim)
    other.start = observation.observed_at if claim.start is None else None
    return key.hash if (key := drafts_of(space, observation, [other])[0].key) else ""
