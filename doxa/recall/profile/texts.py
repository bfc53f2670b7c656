"""The notes and pinned texts of a profile, without what no longer holds in them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doxa.core.text import fold
from doxa.core.time import Instant
from doxa.ingest.extraction.by_rules import claims_in_stored
from doxa.language.outdated_parts import parted, sentence_naming
from doxa.language.phrase_search import PhraseSearch
from doxa.language.sentences import Span
from doxa.language.words import spoken, terms
from doxa.queries import claim_text
from doxa.queries.belief.sources import is_untrusted
from doxa.queries.claims.tiers import TierPlacement
from doxa.queries.snapshot import Snapshot, open_snapshot
from doxa.queries.texts.notes import current_notes
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.views import ClaimView
from doxa.recall import prompt
from doxa.recall.profile.subjects import Subjects
from doxa.recall.staleness import outdated_in

TEXT_CHARS = 600
_NAMED = 3


class KeptText(NamedTuple):
    view: ObservationView
    pinned: bool


def kept_texts(snapshot: Snapshot, placements: dict[str, TierPlacement], at: Instant) -> list[KeptText]:
    """The pinned texts, and then the notes."""
    pinned = {id for id, each in placements.items() if each.pinned and not each.claim}
    notes = current_notes(snapshot if at >= snapshot.now else _as_known_at(snapshot, at))
    views = [
        each
        for each in observations_by_id(snapshot, sorted(pinned, reverse=True))
        if each and not (each.note_name or each.withdrawn) and each.stale_since is None and each.observed_at <= at
    ]
    views += (each for each in notes if not (each.id in placements and placements[each.id].archived))
    untrusted = {name for name in {each.source for each in views} if is_untrusted(snapshot, name)}
    return [KeptText(each, each.id in pinned) for each in views if not (each.quarantined or each.source in untrusted)]


def _as_known_at(snapshot: Snapshot, at: Instant) -> Snapshot:
    """A note holds from when it is written until it is replaced, so its two times are one."""
    return replace(open_snapshot(snapshot.connection, snapshot.space, known_at=at), fresh=None)


def wordings(
    snapshot: Snapshot,
    views: Sequence[ObservationView],
    subjects: Subjects,
    holding: Sequence[ClaimView],
    ended: Sequence[ClaimView],
) -> list[str]:
    """A pinned text loses the sentences whose claims no longer hold, and is empty if that leaves none.

    A text may name a former value without stating it, as in "Sell the flat in Oslo". It stays, with a warning.
    """
    outdated = outdated_in(snapshot, [each.id for each in views if not each.note_name])
    still = {(each.property, claim_text.target(each)) for each in holding if not each.negated}
    former: dict[str, list[ClaimView]] = {}
    for claim in ended:
        if (claim.property, value := claim_text.target(claim)) not in still:
            former.setdefault(fold(value), []).append(claim)
    search = PhraseSearch(former)
    found = []
    for view in views:
        text = view.text
        if not view.note_name:
            spans = [
                each.span or sentence_naming(text, claim_text.target(each.claim)) or (0, len(text))
                for each in outdated.get(view.id, ())
            ]
            if spans := sorted({*spans, *_contradicted(snapshot, view, subjects, holding)}):
                text = " ".join(parted(text, spans)[1])
        text = prompt.one_line(text, TEXT_CHARS)
        over = [
            claim_text.wording(claim._replace(predicate=spoken(claim.predicate)))
            for start, end in search.spans(text)
            for claim in former.get(fold(text[start:end]), ())
            if claim.period.end > view.observed_at or claim.revision > view.revision
        ]
        warning = prompt.partly_outdated_note(sorted(set(over))[:_NAMED]) if over else ""
        found.append(warning + (f"{prompt.one_line(view.note_name)}: {text}" if view.note_name else text))
    return found


def _contradicted(
    snapshot: Snapshot, view: ObservationView, subjects: Subjects, holding: Sequence[ClaimView]
) -> list[Span]:
    """Where the rules read a value that a later claim has replaced. It may never have been extracted."""
    ontology, ids = snapshot.ontology, {each.id for each in subjects.entities}
    later = [
        each
        for each in holding
        if each.ends()[0].id in ids
        and (each.revision > view.revision or each.start() > view.observed_at)
        and ontology.is_single_valued(each.predicate)
    ]
    return [
        said.span
        for said in (claims_in_stored(view, ontology) if later else ())
        for claim in later
        if said.span
        and fold(said.subject) in subjects.speakers()
        and not (said.negated or said.valid_until)
        and (said.predicate, said.context) == (claim.predicate, claim.context)
        and claim.negated != set(terms(str(said.object or said.value))).isdisjoint(terms(claim_text.target(claim)))
    ]
