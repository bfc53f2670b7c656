"""Contradictions that the ontology cannot see, found by a small model of natural language inference."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.clusters import ready_model
from doxa.consolidation.run_context import RunContext
from doxa.core.errors import unavailable
from doxa.core.planner.status import Status
from doxa.core.proposals import Proposal, Rebut, Step
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.time_filters import ANYTIME
from doxa.language.words import spoken, terms
from doxa.queries import claim_text
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.phrase_similarity import PhraseSimilarity

PAIRS = 2_000
_OTHERS, _AT_ONCE, _LIKELY, _ONE_TOPIC = 30, 32, 0.9, 0.2


def find_contradictions(context: RunContext) -> Iterator[Proposal]:
    """Each new claim is held against the newest others about its subject. The model must see it both ways round."""
    if not (model := context.resources.nli_model):
        raise unavailable("DOXA_NLI_MODEL is none.")
    affirmed = [each for each in context.new_claims() if not each.negated]
    pairs = _on_one_topic(context, _pairs(context.snapshot, affirmed))
    if len(pairs) > PAIRS:
        context.notes.append(f"Only {PAIRS:,} of {len(pairs):,} pairs were compared.")
    for start in range(0, min(len(pairs), PAIRS), _AT_ONCE):
        context.connection.pace()
        batch = pairs[start : start + _AT_ONCE]
        texts = [(sentence(one), sentence(other)) for one, other in batch]
        chances = context.resources.nli_runner.contradictions(model, [*texts, *(each[::-1] for each in texts)])
        forwards, backwards = chances[: len(batch)], chances[len(batch) :]
        for pair, chance in zip(batch, map(min, forwards, backwards), strict=True):
            if chance >= _LIKELY:
                claim, by = sorted(pair, key=lambda each: (each.status is Status.CANONICAL, each.start(), each.id))
                summary = f"Rebut \u201c{claim_text.wording(claim)}\u201d by \u201c{claim_text.wording(by)}\u201d"
                yield Proposal(
                    Step.CONTRADICTIONS, Rebut(claim.id, by.id), summary, chance, claims=claim_versions(claim, by)
                )


def sentence(claim: ClaimView) -> str:
    name = claim.ends()[0].name
    return f"{name}: {_said(claim)}" if claim.predicate == "hasNote" else f"{name} {_said(claim)}."


def _said(claim: ClaimView) -> str:
    object = claim.ends()[1]
    target = object.name if object else str(claim.value)
    return target if claim.predicate == "hasNote" else f"{spoken(claim.predicate)} {target}"


def _on_one_topic(context: RunContext, pairs: list[tuple[ClaimView, ClaimView]]) -> list[tuple[ClaimView, ClaimView]]:
    """Such models also take any two unrelated things about one person for a contradiction."""
    if not pairs:
        return []
    model = ready_model(context)
    similarity, kept = PhraseSimilarity(context.snapshot, context.resources.embedder.runner, model), []
    for pair in pairs:
        context.connection.pace()
        one, other = map(_said, pair)
        if model:
            related = similarity.between([one], [other])[one, other] >= _ONE_TOPIC
        else:
            related = not set(terms(one)).isdisjoint(terms(other))
        if related:
            kept.append(pair)
    return kept


def _pairs(snapshot: Snapshot, claims: list[ClaimView]) -> list[tuple[ClaimView, ClaimView]]:
    """The pairs worth comparing.

    It leaves out rivals, which are known, and two objects of one predicate, which such models take for a contradiction.
    """
    rivalry, ontology, about = Rivalry(snapshot.ontology), snapshot.ontology, defaultdict(list)
    for each in claims:
        about[each.ends()[0].id].append(each)
    pairs = {}
    for subject, own in about.items():
        others = Search(snapshot, ClaimFilter(subject), ANYTIME).find(_OTHERS, newest_first=True)
        for one, other in product(own, others):
            if one.id == other.id or one.context != other.context or not one.period.shared(other.period):
                continue
            seats, other_seats = (rivalry[each.triple(ontology)].seats.keys() for each in (one, other))
            same_predicate = one.property == other.property and one.predicate != "hasNote"
            if not same_predicate and seats.isdisjoint(other_seats):
                pairs[frozenset((one.id, other.id))] = one, other
    return list(pairs.values())
