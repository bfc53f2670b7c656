"""`setNote` and `removeNote`. A new version of a named note takes the place of the last."""

from doxa.core import limits
from doxa.core.errors import not_found, shown
from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.text import check_filled, check_name, fold
from doxa.ingest.commit.admission import hold_for
from doxa.ingest.commit.inputs import ObservationInput
from doxa.ingest.commit.job import Job, Outcome, QueuedMutation
from doxa.ingest.commit.lock import Feature
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import NeedsReview, Write
from doxa.ingest.mutations.corrections import Withdrawal, withdraw_observations
from doxa.ingest.mutations.observations import add_observation
from doxa.queries.claim_text import HOLDS
from doxa.queries.claims.tiers import tier_placements
from doxa.queries.log.commits import Operation
from doxa.queries.texts.notes import versions
from doxa.queries.texts.observations import observations_by_id


def set_note(request: Request, name: str, text: str | None) -> Job:
    """With no text, the note is removed."""
    if text is not None:
        check_filled("text", text, limits.NOTE_CHARS)
    # Screening may redact the name too, so a removal looks for the name as it would have been stored.
    note = ObservationInput(text or "removed", tags=[check_name("name", name)]).as_stored()
    name, text = note.tags[0], text and note.text

    def stage(write: Write) -> Outcome:
        notes = versions(write.before)
        standing = [each.id for each in notes.get(fold(name), ())]
        if not standing and not text:
            raise not_found(f"There is no note {shown(name)} in space {shown(write.space)}. See `notes`.")
        if not standing:
            limits.at_most("Notes in a space", len(notes) + 1, limits.NOTES, "Remove those that are done with.")
        old = list(filter(None, observations_by_id(write.before, standing)))
        if [each.text for each in old] == [text]:
            return Outcome(observations=standing)
        is_anothers = any(fold(each.source) != fold(request.author) for each in old)
        source = write.terms.known_source(request.author)
        if is_anothers and source and (hold := hold_for(write, source, None)):
            raise NeedsReview([], HOLDS[hold])
        for id in standing:
            withdraw_observations(write, Withdrawal.OBSERVATION, id)
        if not text:
            return Outcome(observations=standing)
        id = add_observation(write, note, write.time, is_note=True).observation or ""
        placements = tier_placements(write.before, standing) if write.has(Feature.TIERS) else {}
        if any(each.pinned for each in placements.values()):
            add_remark(write, Kind.MOVE, {"about": id, "tier": Tier.HOT.name, "pinned": True, "why": "pinned"}, id)
        return Outcome(observations=[id])

    lookup = Lookup()
    lookup.sources.add(fold(request.author))
    queued = QueuedMutation({"name": name, "text": text}, f"{'Replace' if text else 'Remove'} the note {name}")
    return Job(Operation.SET_NOTE, stage, (name, text), lookup, for_review=lambda _: queued)
