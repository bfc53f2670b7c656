"""Reads what holds of an entity, and puts each claim and note in its section of a profile."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.core.properties import Ontology, Role
from doxa.core.time import BEGINNING, FOREVER, Instant, finite
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.allen import Box
from doxa.language.words import spoken, terms
from doxa.queries import claim_text
from doxa.queries.claims.tiers import TierPlacement, kept_by_hand
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entity
from doxa.queries.filters import BELIEVED, Parameters, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.recall import prompt
from doxa.recall.profile import doubts
from doxa.recall.profile.layout import Line, Section, Urgency, chosen
from doxa.recall.profile.subjects import Subjects, the_user
from doxa.recall.profile.texts import TEXT_CHARS, kept_texts, wordings

_LEAST_LINE_TOKENS = 5
_ENDED = 10
"""Of each predicate, so many former values are looked for in notes."""
_SECTIONS = {"essential": Section.ESSENTIAL, "identity": Section.IDENTITY, "underWay": Section.UNDER_WAY}


class Profile(NamedTuple):
    lines: list[Line]
    """The most important first."""
    omitted: int
    """How many more claims and notes hold."""


def profile(snapshot: Snapshot, name: str | None, at: Instant | None, budget: int) -> Profile:
    """With no name it is of the user, and then also has the space's notes and all that is pinned."""
    prompt.room_in_block(budget)
    subjects = the_user(snapshot) if name is None else Subjects(list(filter(None, [entity(snapshot, name)])))
    reading = _Reading(snapshot, subjects, snapshot.now if at is None else at)
    lines, unread = reading.claim_lines(max(1, min(budget // _LEAST_LINE_TOKENS, limits.PROFILE_CLAIMS)))
    if subjects.is_user:
        lines = reading.text_lines([line.claim for line in lines if line.claim]) + lines
    kept = chosen(lines, budget)
    return Profile(kept, unread + len(lines) - len(kept))


class _Reading:
    def __init__(self, snapshot: Snapshot, subjects: Subjects, at: Instant) -> None:
        self._snapshot, self._ontology, self._subjects, self._at = snapshot, snapshot.ontology, subjects, at
        self._placements: dict[str, TierPlacement] = kept_by_hand(snapshot)
        self._pinned = {id for id, each in self._placements.items() if each.pinned}
        self._ids = {each.id for each in subjects.entities}
        self._vital_terms = vital = set(terms(" ".join(self._ontology.word_lists.get("essential", ()))))
        self._is_vital = cache(lambda text: not vital.isdisjoint(terms(text)))

    def claim_lines(self, each: int) -> tuple[list[Line], int]:
        """About `each` lines for a predicate, and the number of the claims beyond those."""
        snapshot, ontology, subjects, at = self._snapshot, self._ontology, self._subjects, self._at
        kinds = ((BELIEVED, False), (BELIEVED, True), ({Status.QUARANTINED}, False))
        found, quarantined, unread = list[ClaimView](), list[ClaimView](), 0
        for views, total in self._leading([visibility(times.at(at), own, None, no) for own, no in kinds], each):
            if views[0].status is Status.QUARANTINED:
                quarantined += views
            elif ontology[views[0].property].append_only:  # events, which are over once they have happened
                found += (view for view in views if view.id in self._pinned)
            else:
                found += views
                unread += total - len(views)
        claims = sorted({claim.id: claim for claim in found}.values(), key=ClaimView.position, reverse=True)
        claims.sort(key=lambda claim: _rank_of_predicate(ontology, claim))
        outlived = doubts.outlived(snapshot, claims, subjects)
        if subjects.surely_one:
            claims = [claim for claim in claims if claim.id not in outlived]
        doubted = outlived | doubts.doubted(snapshot, claims, quarantined, subjects, at)
        claims = self._pinned_of_others() + claims
        disputed = doubts.disputed_at(snapshot, claims, at)
        return [self._claim_line(claim, claim.id in disputed, claim.id in doubted) for claim in claims], unread

    def text_lines(self, holding: Collection[ClaimView]) -> list[Line]:
        if not (texts := kept_texts(self._snapshot, self._placements, self._at)):
            return []
        over = times.When((Box(BEGINNING, FOREVER, BEGINNING + 1, self._at),))
        ended = [
            view
            for views, _ in self._leading([visibility(over)], _ENDED)
            for view in views
            if not (self._ontology[view.property].append_only or self._ontology[view.property].expires_after)
        ]
        said = wordings(self._snapshot, [each.view for each in texts], self._subjects, list(holding), ended)
        lines = []
        for (view, pinned), text in zip(texts, said, strict=True):
            vital = self._is_vital(text)
            section = Section.ESSENTIAL if pinned or vital else Section.UNDER_WAY
            urgency = Urgency.NAMED_VITAL if vital else Urgency.NONE
            lines.append(Line(section, view.note_name or "", text, observation=view, urgency=urgency))
        return [line for line in lines if line.text]

    def _leading(self, visible: list[Parameters], each: int) -> list[tuple[list[ClaimView], int]]:
        """For each predicate, its first claims as read from the subject, and the number of all."""
        found = []
        for subject in self._subjects.entities:
            rows = self._snapshot.run(
                cypher("leading_claims"),
                entity=subject.id,
                hops=[{"along": [""], "against": [""], **own} for own in visible],
                pinned=list(self._pinned),
                archived=[id for id, placed in self._placements.items() if placed.archived],
                each=each,
                vital=[term[:-1] for term in self._vital_terms],  # a stem may end otherwise than its word
                known=list(map(predicate_key, self._ontology.properties)),
                predicates=limits.PAGE_SIZE,
            )
            for row in rows:
                views = (view_of(version, self._snapshot.revision) for version in row["versions"])
                found.append(([view.read(view.head.id != subject.id, self._ontology) for view in views], row["total"]))
        return found

    def _pinned_of_others(self) -> list[ClaimView]:
        pinned = (each.claim for each in self._placements.values() if each.pinned and each.claim)
        return [
            claim
            for claim in sorted(pinned, key=ClaimView.position, reverse=True)
            if self._subjects.is_user
            and claim.status in BELIEVED
            and times.at(self._at).holds(claim.period)
            and self._ids.isdisjoint(each.id for each in claim.entities())
        ]

    def _place(self, claim: ClaimView) -> tuple[Section, Urgency]:
        behaviour = self._ontology[claim.property]
        section = _SECTIONS.get(behaviour.profile or "")
        usual = Section.PREFERENCES if behaviour.preference else Section.CURRENT
        section = section or (Section.UNDER_WAY if behaviour.expires_after else usual)
        if claim.ends()[0].id not in self._ids:  # that Ada is allergic to nuts is not essential about nuts
            return section if section is Section.UNDER_WAY else Section.CURRENT, Urgency.NONE
        if self._is_vital(spoken(claim.predicate)) or (behaviour.protected and not behaviour.profile):
            return Section.ESSENTIAL, Urgency.ESSENTIAL if claim.negated else Urgency.VITAL
        may_be = section in (Section.ESSENTIAL, usual) and not claim.negated  # a job at an allergy clinic is no allergy
        if may_be and self._is_vital(f"{claim_text.target(claim)} {claim.context or ''}"):
            return Section.ESSENTIAL, Urgency.NAMED_VITAL
        return section, Urgency.ESSENTIAL if section is Section.ESSENTIAL else Urgency.NONE

    def _claim_line(self, claim: ClaimView, disputed: bool, doubted: bool) -> Line:
        section, urgency = self._place(claim)
        if claim.id in self._pinned or claim.status is Status.CANONICAL:
            section = Section.ESSENTIAL
        notes = []
        expires = self._ontology[claim.property].expires_after
        if finite(claim.period.end) is not None and not expires:  # an expiry moves with each mention
            notes.append(f"until {claim_text.day(claim.period.end)[:10]}")
        if disputed:
            notes.append("disputed")
        if doubted:
            notes.append("may have changed")
        words = prompt.one_line(claim_text.wording(claim._replace(predicate=spoken(claim.predicate))), TEXT_CHARS)
        text = f"{words} ({'; '.join(notes)})" if notes else words
        return Line(section, claim.predicate, text, claim, urgency=urgency, doubted=doubted)


def _rank_of_predicate(ontology: Ontology, claim: ClaimView) -> tuple[bool, bool]:
    """Those with one value at a time come first, and those that the ontology does not know last."""
    single = Role(claim.property, claim.backwards) in ontology.single_valued
    return not single, claim.property not in ontology.properties
