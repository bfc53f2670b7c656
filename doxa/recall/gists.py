"""What the summaries that cite a recall's hits keep of each."""

from collections.abc import Sequence, Set

from doxa.language.words import terms
from doxa.queries.texts.observations import ObservationView
from doxa.queries.texts.remarks import SummaryView, summaries_citing
from doxa.recall.recaller import Recalled


def summaries_of(recalled: Recalled) -> list[SummaryView]:
    """In the order of the best hit that each cites."""
    if "summaries" not in recalled.pool.question.survey.features:
        return []
    ranks = {each.id: rank for rank, each in enumerate(recalled.hits)}
    found = summaries_citing(recalled.pool.snapshot, ranks)
    return sorted(found, key=lambda each: min(ranks.get(id, len(ranks)) for id in (*each.observations, *each.claims)))


def gist_of(said: ObservationView, summaries: Sequence[SummaryView], asked: Set[str]) -> str | None:
    """None unless it has every term of the question that the whole text has."""
    own = next((each for each in summaries if said.id in each.observations), None)
    text = " ".join(said.text[start:end] for id, start, end in (own.spans if own else ()) if id == said.id)
    lost = set(terms(said.text)).difference(terms(text)).intersection(asked) if text else None
    return text if text and not (lost or said.quarantined) else None
