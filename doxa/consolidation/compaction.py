"""Related observations become a summary that cites them, or a new version of one that is close."""

from collections.abc import Collection, Iterator
from functools import cache

from doxa.consolidation.clusters import Field, ready_model
from doxa.consolidation.run_context import RunContext
from doxa.consolidation.summaries import Writer, quotes_of
from doxa.core.proposals import Proposal, Step, Summarize
from doxa.ingest.commit.lock import Feature
from doxa.queries.belief.sources import sources
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.texts.remarks import SummaryView, quotes_in, summaries_citing

SMALLEST, LARGEST, LARGEST_GROWN = 2, 10, 20
"""Observations in a summary."""


def compact(context: RunContext) -> Iterator[Proposal]:
    snapshot, first = context.snapshot, not context.watermark.get("revision")
    news = context.news()
    standing = {each.id: each for each in summaries_citing(snapshot, [*news.observations, *news.withdrawn])}
    said = fit_to_quote(context, set(news.observations) - _cited(standing))
    thinned = [each for each in standing.values() if not set(each.observations).isdisjoint(news.withdrawn)]
    if not (said or thinned):
        return
    context.read, new = len(said), set(said)
    field = Field(context, ready_model(context), list(said.values()))
    field.add(list(said.values()))
    groups = field.clusters(sorted(new), LARGEST)
    near = {id for group in ([] if first else groups) for id in field.earlier([said[id] for id in group], new)}
    standing |= {each.id: each for each in summaries_citing(snapshot, near)}
    earlier = fit_to_quote(context, near | _cited(standing))
    field.add(list(earlier.values()))
    said |= earlier
    if loose := earlier.keys() - _cited(standing):
        groups = [each for each in field.clusters(sorted(new | loose), LARGEST) if not new.isdisjoint(each)]

    members = {
        id: [each for each in own.observations if each in said] for id, own in standing.items() if not own.claims
    }
    additions: dict[str, list[str]] = {each.id: [] for each in thinned if each.id in members}
    writer = Writer(context)
    for group in groups:
        context.connection.pace()
        roomy = (
            id for id, own in members.items() if 0 < len(own) <= LARGEST_GROWN - len(group) - len(additions.get(id, ()))
        )
        closeness, nearest = max(((field.closeness(group, members[id]), id) for id in roomy), default=(0, ""))
        if closeness > 0:
            additions.setdefault(nearest, []).extend(group)
            continue
        quotes = [quote for id in group for quote in quotes_of(said[id], field.rarity)]
        if len({each.observation for each in quotes}) >= SMALLEST:
            yield from writer.proposals(quotes, said, None)
    grown = [standing[id] for id in additions]
    for previous, kept in zip(grown, quotes_in(snapshot, grown), strict=True):
        quotes = [each for each in kept if each.observation in said]
        quotes += (quote for id in additions[previous.id] for quote in quotes_of(said[id], field.rarity))
        if quotes:
            yield from writer.proposals(quotes, said, previous)
        else:
            change = Summarize("", None, previous.id, gone=previous.observations)
            yield Proposal(Step.COMPACT, change, f"Withdraw {previous.id}, which has nothing left to cite")


def _cited(summaries: dict[str, SummaryView]) -> set[str]:
    return {id for each in summaries.values() for id in each.observations}


def fit_to_quote(context: RunContext, ids: Collection[str]) -> dict[str, ObservationView]:
    """Those that recall would give, apart from attempts."""

    @cache
    def untrusted(source: str) -> bool:
        return Feature.TRUST in context.features and any(
            each.trust.untrusted for each in sources(context.snapshot, 1, name=source)
        )

    found = filter(None, observations_by_id(context.snapshot, sorted(ids)))
    return {
        each.id: each
        for each in found
        if not (each.withdrawn or each.quarantined or each.outcome or untrusted(each.source))
    }
