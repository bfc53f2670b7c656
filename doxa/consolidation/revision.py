"""A memory that keeps being recalled for questions far from its own words is joined to what else those found."""

from collections import Counter
from collections.abc import Iterator

from doxa.consolidation.clusters import ready_model
from doxa.consolidation.compaction import fit_to_quote
from doxa.consolidation.run_context import RunContext
from doxa.consolidation.summaries import extractive, proposal, quotes_of
from doxa.core.proposals import Proposal, Step
from doxa.core.text import fold
from doxa.language.key_sentences import rarities
from doxa.language.words import terms
from doxa.queries import claim_text
from doxa.queries.claims.details import known_claims
from doxa.queries.texts.remarks import quotes_in, summaries_citing
from doxa.recall import log
from doxa.recall.phrase_similarity import PhraseSimilarity
from doxa.recall.use import use_of

QUESTIONS = 3
"""A memory is revised once this many different questions far from its words have recalled it."""
_FAR, _TOP, _RECALLS, _MEMORIES, _OF_ONE, _READ_CHARS = 0.2, 5, 1_000, 100, 30, 500


def revise(context: RunContext) -> Iterator[Proposal]:
    snapshot = context.snapshot
    context.resources.recall_log.flush()
    recent = log.recalls_after(snapshot, context.watermark.get("recall", ""), _RECALLS)
    if not recent:
        return
    context.watermark["recall"], context.read, context.more = recent[-1].id, len(recent), len(recent) == _RECALLS
    told = Counter(id for each in recent for id in each.hits[:_TOP])
    used = use_of(snapshot, [(id, None) for id in told], {})
    ids = [id for id, _ in told.most_common() if used[id].uses >= QUESTIONS][:_MEMORIES]
    claims, said = known_claims(snapshot, ids), fit_to_quote(context, ids)
    model = ready_model(context)
    similarity = PhraseSimilarity(context.snapshot, context.resources.embedder.runner, model)
    for id in (id for id in ids if id in said or id in claims):
        text = claim_text.sentence(claims[id]) if id in claims else said[id].text[:_READ_CHARS]
        asked = {fold(each.query): each for each in log.recalls(snapshot, id, _OF_ONE, 0) if id in each.hits[:_TOP]}
        near = similarity.between([text], {each.query[:_READ_CHARS] for each in asked.values()})
        if not model:
            near = {pair: _share_of_terms(*pair) for pair in near}
        far = [each for each in asked.values() if near[text, each.query[:_READ_CHARS]] < _FAR]
        if len(far) < QUESTIONS:
            continue
        previous = next(iter(summaries_citing(snapshot, [id])), None)
        kept = quotes_in(snapshot, [previous])[0] if previous else []
        beside = Counter(hit for each in far for hit in each.hits[:_TOP] if hit != id and hit.startswith("obs_"))
        added = {id, *(hit for hit, _ in beside.most_common(QUESTIONS))} - {each.observation for each in kept}
        own = fit_to_quote(context, added | {each.observation for each in kept})
        rarity = rarities(each.text for each in own.values())
        quotes = [each for each in kept if each.observation in own]
        quotes += (quote for each in sorted(added & own.keys()) for quote in quotes_of(own[each], rarity))
        if (added - {id}) & {each.observation for each in quotes}:
            quoted = extractive(quotes, own)
            made = proposal(Step.REVISE, f"{text}\n{quoted}" if id in claims else quoted, quotes, previous)
            summary = f"Revise {id}, which {len(far)} questions far from its words have recalled. {made.summary}"
            rests_on = ((claims[id].id, claims[id].number),) if id in claims else ()
            yield made._replace(summary=summary, confidence=0.6, claims=rests_on)


def _share_of_terms(text: str, question: str) -> float:
    """With no model, this stands for nearness: the share of the question's terms that the text has."""
    asked = terms(question)
    return len(set(terms(text)).intersection(asked)) / max(len(asked), 1)
