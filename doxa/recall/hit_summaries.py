"""What the summaries that cite a recall's hits keep of each."""

from collections.abc import Sequence, Set

from doxa.language.words import terms
from doxa.queries.texts.observations import ObservationView
from doxa.queries.texts.remarks import SummaryView, summaries_citing
from doxa.recall.recalled import Recalled


def summaries_of(recalled: Recalled) -> list[SummaryView]:
    """In the order of the best hit that each cites."""
    if "summaries" not in recalled.pool.question.statistics.features:
        return []
    ranks = {each.id: rank for rank, each in enumerate(recalled.hits)}
    found = summaries_citing(recalled.pool.snapshot, ranks)
    return sorted(found, key=lambda each: min(ranks.get(id, len(ranks)) for id in (*each.observations, *each.claims)))


def gist_of(observation: ObservationView, summaries: Sequence[SummaryView], asked: Set[str]) -> str | None:
    """What the first summary to cite it quotes of it. None if that lacks a term of the question which the whole has."""
    summary = next((each for each in summaries if observation.id in each.observations), None)
    if not summary or observation.quarantined:
        return None
    text = " ".join(observation.text[start:end] for id, start, end in summary.spans if id == observation.id)
    lost = set(terms(observation.text)).difference(terms(text)).intersection(asked)
    return text if text and not lost else None
