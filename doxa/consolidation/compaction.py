"""Related observations become a summary that cites them, or a new version of one that is close."""

from collections.abc import Collection, Iterator
from functools import cache

from doxa.consolidation.clusters import ObservationVectors, ready_model
from doxa.consolidation.run_context import RunContext
from doxa.consolidation.summaries import SummaryWriter, quotes_of
from doxa.core.proposals import Proposal, Step, Summarize
from doxa.ingest.commit.lock import Feature
from doxa.queries.belief.sources import is_untrusted
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.texts.remarks import SummaryView, quotes_in, summaries_citing

SMALLEST, LARGEST, LARGEST_GROWN = 2, 10, 20
"""Observations in a summary."""


def compact(context: RunContext) -> Iterator[Proposal]:
    snapshot, is_first_run = context.snapshot, not context.watermark.get("revision")
    changes = context.changes()
    standing = {each.id: each for each in summaries_citing(snapshot, [*changes.observations, *changes.withdrawn])}
    said = fit_to_quote(context, set(changes.observations) - _cited(standing))
    # These summaries cite an observation that has been withdrawn, so each needs a new version.
    thinned = [each for each in standing.values() if not set(each.observations).isdisjoint(changes.withdrawn)]
    if not (said or thinned):
        return
    context.read, new = len(said), set(said)
    vectors = ObservationVectors(context, ready_model(context), list(said.values()))
    vectors.add(list(said.values()))
    groups = vectors.clusters(sorted(new), LARGEST)
    near = set[str]()
    if not is_first_run:
        for group in groups:
            near.update(vectors.earlier([said[id] for id in group], new))
    standing |= {each.id: each for each in summaries_citing(snapshot, near)}
    earlier = fit_to_quote(context, near | _cited(standing))
    vectors.add(list(earlier.values()))
    said |= earlier
    if uncited := earlier.keys() - _cited(standing):
        groups = [each for each in vectors.clusters(sorted(new | uncited), LARGEST) if not new.isdisjoint(each)]

    # Each group joins the closest summary that has room for it, or else becomes a summary of its own.
    members = {
        id: [each for each in own.observations if each in said] for id, own in standing.items() if not own.claims
    }
    additions: dict[str, list[str]] = {each.id: [] for each in thinned if each.id in members}
    writer = SummaryWriter(context)
    for group in groups:
        context.connection.pace()
        with_room = [
            id
            for id, own in members.items()
            if own and len(own) + len(additions.get(id, ())) + len(group) <= LARGEST_GROWN
        ]
        closeness, nearest = max(((vectors.closeness(group, members[id]), id) for id in with_room), default=(0, ""))
        if closeness > 0:
            additions.setdefault(nearest, []).extend(group)
            continue
        quotes = [quote for id in group for quote in quotes_of(said[id], vectors.rarity)]
        if len({each.observation for each in quotes}) >= SMALLEST:
            yield from writer.proposals(quotes, said, None)
    grown = [standing[id] for id in additions]
    for previous, kept in zip(grown, quotes_in(snapshot, grown), strict=True):
        quotes = [each for each in kept if each.observation in said]
        quotes += (quote for id in additions[previous.id] for quote in quotes_of(said[id], vectors.rarity))
        if quotes:
            yield from writer.proposals(quotes, said, previous)
        else:
            change = Summarize("", None, previous.id, gone=previous.observations)
            yield Proposal(Step.COMPACT, change, f"Withdraw {previous.id}, which has nothing left to cite")


def _cited(summaries: dict[str, SummaryView]) -> set[str]:
    return {id for each in summaries.values() for id in each.observations}


def fit_to_quote(context: RunContext, ids: Collection[str]) -> dict[str, ObservationView]:
    """The observations that a summary may quote: those that recall would give, apart from attempts and notes."""

    @cache
    def untrusted(source: str) -> bool:
        return Feature.TRUST in context.features and is_untrusted(context.snapshot, source)

    found = filter(None, observations_by_id(context.snapshot, sorted(ids)))
    return {
        each.id: each
        for each in found
        if each.stale_since is None
        and not (each.withdrawn or each.quarantined or each.outcome or each.note_name or untrusted(each.source))
    }
