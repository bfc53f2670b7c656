"""What a language model is given of a recall's hits, to write an answer from."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.entity_names import USER
from doxa.ingest.commit.screen import without_credentials
from doxa.language.words import PASSAGE_CHARS, spoken
from doxa.queries import claim_text
from doxa.queries.filters import BELIEVED
from doxa.queries.texts.observations import ObservationView
from doxa.queries.views import ClaimView
from doxa.recall import prompt
from doxa.recall.candidates import Candidate
from doxa.recall.question import READ_CHARS, Question
from doxa.recall.staleness import is_taken_back

SOURCES = 20


class Source(NamedTuple):
    id: str
    """Of the hit."""
    record: str
    """As the language model reads it."""
    premise: str
    """The same in full sentences, as the NLI model reads it."""


def question_to_send(question: Question) -> str:
    return without_credentials(question.request.text)[:READ_CHARS]


def sources_of(question: Question, hits: Sequence[Candidate], views: Sequence[ObservationView | None]) -> list[Source]:
    """For a question about the present, what is outdated is left out: it would entail an outdated answer."""
    sources = []
    for hit, view in zip(hits, views, strict=True):
        if (hit.stale and question.about_now) or is_taken_back(question, hit):
            continue
        if hit.claim and hit.claim.status in BELIEVED:
            sources.append(Source(hit.id, prompt.claim_record(hit.claim, None), _claim_premise(hit.claim)))
        elif view and not view.quarantined and (text := _passage(hit, view, question.about_now)):
            speaker, day = view.speaker or view.source, claim_text.day(view.observed_at)[:10]
            premise = f'On {day}, {"the user" if speaker == USER else speaker} said: "{text}"'
            sources.append(Source(hit.id, prompt.observation_lead(view) + text, premise))
    return sources[:SOURCES]


def _claim_premise(claim: ClaimView) -> str:
    said = claim_text.summary(claim._replace(predicate=spoken(claim.predicate), negated=False))[:PASSAGE_CHARS]
    return f"It is not true that {said}." if claim.negated else f"{said}."


def _passage(hit: Candidate, view: ObservationView, about_now: bool) -> str:
    """The one that matched best."""
    start = (hit.best and hit.best.start) or 0
    end = min((hit.best and hit.best.end) or len(view.text), start + PASSAGE_CHARS)
    outdated = hit.outdated_spans if about_now else []
    kept = (" " if any(first <= at < last for first, last in outdated) else each
            for at, each in enumerate(view.text[start:end], start))  # fmt: skip
    return " ".join("".join(kept).split())
