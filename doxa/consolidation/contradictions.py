"""Claims that their own subject's later words have outdated, although those words gave no claim that ends them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from doxa.consolidation.compaction import fit_to_quote
from doxa.consolidation.doubts import rebuttals
from doxa.consolidation.run_context import RunContext
from doxa.core.entity_names import USER
from doxa.core.proposals import Proposal, Step, pair_mark
from doxa.core.text import fold
from doxa.core.timeline import time_filters as times
from doxa.ingest.extraction.lexicon import english
from doxa.language.answers.outdating import Suspicion, Watched, may_end_something, suspicions
from doxa.language.answers.windows import Text, windows_in
from doxa.language.entailment.glosses import from_label
from doxa.language.extraction.own_words import by_machine
from doxa.language.extraction.tokens import Phrases, words_in
from doxa.language.words import spoken, terms
from doxa.ontology.glosses import glosses_of
from doxa.queries import claim_text
from doxa.queries.claims.details import known_claims
from doxa.queries.claims.search import Search
from doxa.queries.entities.lookup import entities_named
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.ontology.documents import ontology_documents
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView
from doxa.queries.views import ClaimView
from doxa.recall.announced import cue_phrases, cues_of
from doxa.recall.cypher_files import cypher as recall_cypher
from doxa.recall.known_doubts import known_doubts, latest_evidence
from doxa.recall.log import LoggedDoubt
from doxa.recall.profile.doubts import turns_about
from doxa.recall.space_statistics import space_statistics

CHECKS = 200
"""The most passages that the model judges in one run. What the rules alone find has no limit."""
_CLAIMS_OF_A_SPEAKER, _TURN_CHARS, _VALUE_WORDS = 1_000, 10_000, 8
_BY_RULES, _BY_MODEL = 0.7, 0.9
"""The confidence of a proposal."""


def find_contradictions(context: RunContext) -> Iterator[Proposal]:
    """New turns are held against their speaker's claims, and new claims against the later turns of their subject."""
    changes, turns = context.changes(), defaultdict[ClaimView, dict[str, ObservationView]](dict)
    context.read = len(changes.observations) + len(changes.claims)
    for claim, turn in (*_of_new_turns(context, changes.observations), *_of_new_claims(context, changes.claims)):
        turns[claim][turn.id] = turn
    known, judge = known_doubts(context.snapshot, list(turns), context.snapshot.now), _Judge(context)
    found = (judge.doubt(claim, list(own.values())) for claim, own in turns.items() if claim.id not in known)
    yield from rebuttals(context, Step.CONTRADICTIONS, [each for each in found if each])
    if judge.checks > CHECKS:
        context.notes.append(f"The model judged only {CHECKS:,} of {judge.checks:,} passages.")


def _can_end(snapshot: Snapshot, claim: ClaimView) -> bool:
    """Whether it holds now, is a state rather than an event, and can be put in a short sentence."""
    property = snapshot.ontology[claim.property]
    holds = claim.status in BELIEVED and times.at(snapshot.now).holds(claim.period) and not claim.negated
    is_short = not claim.context and 0 < len(terms(claim_text.target(claim))) <= _VALUE_WORDS
    return holds and is_short and not (property.append_only or property.timeless)


def _of_new_turns(context: RunContext, ids: list[str]) -> Iterator[tuple[ClaimView, ObservationView]]:
    """Each turn that has a claim's cue, or a word of its value and one that may end it."""
    snapshot, by_speaker = context.snapshot, defaultdict(list)
    for turn in fit_to_quote(context, ids).values() if ids else ():
        if not (turn.undated or by_machine(turn.speaker, turn.metadata)):
            by_speaker[turn.speaker or USER].append(turn)
    for speaker, turns in by_speaker.items():
        if len(named := entities_named(snapshot, speaker)) != 1:
            continue
        search = Search(snapshot, ClaimFilter(named[0].id), times.at(snapshot.now))
        claims = [each for each in search.find(_CLAIMS_OF_A_SPEAKER, newest_first=True) if _can_end(snapshot, each)]
        own = [each for each in claims if each.ends()[0].id == named[0].id]
        cued = [
            (each, Phrases("|".join(sum(cues, ())))) for each in own if any(cues := cues_of(snapshot.ontology, each))
        ]
        valued = [(each, set(terms(claim_text.target(each)))) for each in own]
        for turn in turns if own else ():
            context.connection.pace()
            text = turn.text[:_TURN_CHARS]
            words, ending = words_in(text), set(terms(text) if may_end_something(text) else ())
            yield from ((claim, turn) for claim, phrases in cued if phrases.within(words))
            yield from ((claim, turn) for claim, value in valued if value & ending)


def _of_new_claims(context: RunContext, ids: list[str]) -> Iterator[tuple[ClaimView, ObservationView]]:
    """A claim can be stored after the text that outdates it, since the models read the newest session first."""
    snapshot, by_subject = context.snapshot, defaultdict(list)
    for claim in known_claims(snapshot, ids).values() if ids else ():
        if _can_end(snapshot, claim):
            by_subject[fold(claim.ends()[0].name)].append(claim)
    speakers = space_statistics(snapshot, [], [], list(by_subject), []).speakers if by_subject else ()
    for name in sorted(by_subject.keys() & {USER, *speakers}):
        bearers = [each.id for each in entities_named(snapshot, name)]
        claims = [each for each in by_subject[name] if bearers == [each.ends()[0].id]]
        found = turns_about(snapshot, claims, [name], snapshot.now)
        fit = fit_to_quote(context, {turn.id for turns in found for turn in turns})
        for claim, turns in zip(claims, found, strict=True):
            yield from ((claim, turn) for turn in turns if turn.id in fit)


class _Judge:
    def __init__(self, context: RunContext) -> None:
        self._context, self._snapshot, self._models = context, context.snapshot, context.resources.local_models
        self.checks = 0
        """How many passages needed the model."""

    def doubt(self, claim: ClaimView, turns: Sequence[ObservationView]) -> LoggedDoubt | None:
        """By the first turn that outdates it, of those since it was last stated."""
        evidence, watched = latest_evidence(self._snapshot, claim), self._watched(claim)
        for turn in sorted(turns, key=lambda each: (each.observed_at, each.id)):
            self._context.connection.pace()
            # "The GP took me off amlodipine" may itself have been taken for a statement of the claim.
            stated = [each.observed_at for each in evidence if each.observation != turn.id]
            if not stated or turn.observed_at <= (stated_at := max(claim.start(), *stated)):
                continue
            windows = windows_in([Text(turn.id, turn.text[:_TURN_CHARS], turn.observed_at, None, 0)], {})
            for each in suspicions(windows, watched, stated_at, english().has_place):
                if self._snapshot.run(recall_cypher("rejected_doubt"), mark=pair_mark(claim.id, turn.id)):
                    break
                if self._is_borne_out(each, turn.text):
                    return LoggedDoubt(claim.id, turn.id, *each.span, _BY_MODEL if each.needs_model else _BY_RULES)
        return None

    def _is_borne_out(self, suspicion: Suspicion, text: str) -> bool:
        if not (suspicion.hypotheses and self._models.model):
            return not suspicion.needs_model
        self.checks += 1
        if self.checks > CHECKS:
            return False
        pairs = [(text[slice(*suspicion.span)], each) for each in suspicion.hypotheses]
        return max(self._models.runner.entailments(self._models.model, pairs)) >= suspicion.least_chance

    def _watched(self, claim: ClaimView) -> Watched:
        changes, ends = cue_phrases(self._snapshot.ontology, claim)
        wordings = self._wordings.get(claim.predicate) or [from_label(spoken(claim.predicate), False, english())]
        return Watched(claim_text.target(claim), wordings, changes, ends)

    @cached_property
    def _wordings(self) -> dict[str, list[str]]:
        """Of each property, what it means and its first example."""
        found = defaultdict[str, list[str]](list)
        documents = [each.document for each in ontology_documents(self._snapshot)]
        for gloss in glosses_of(self._snapshot.ontology, documents, english()):
            found[gloss.predicate].append(gloss.example)
        return {predicate: own[:2] for predicate, own in found.items()}
