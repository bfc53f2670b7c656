"""Extracts again from what was extracted from before, once the phrasings or the model have changed."""

from collections.abc import Iterator

from doxa import __version__
from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.run_context import RunContext
from doxa.core.errors import unavailable
from doxa.core.proposals import Extract, Proposal, Quote, Step
from doxa.core.text import hash_of
from doxa.core.timeline.statements import RULES
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.request import Request
from doxa.ingest.cypher_files import cypher as ingest_cypher
from doxa.ingest.extraction.by_rules import claims_in_stored
from doxa.ingest.extraction.extract import extractor_name, proposed_by_model
from doxa.ingest.extraction.extracted_claims import claim_as_json, extracted_drafts
from doxa.ingest.extraction.selection import IDS, Target
from doxa.models.chat import ChatSettings, configured_chat
from doxa.queries.texts.observations import observations_by_id

Found = list[tuple[str, list[ClaimInput]]]


def extract_again(context: RunContext) -> Iterator[Proposal]:
    ontology = context.snapshot.ontology
    phrasings = sorted((name, each.phrasings) for name, each in ontology.properties.items())
    version = hash_of(__version__, phrasings, sorted(ontology.word_lists.items()))
    ids = _due(context, "rules", version, "byRules")
    found = Found()
    for each in filter(None, observations_by_id(context.snapshot, ids)):
        context.connection.pace()
        found.append((each.id, claims_in_stored(each, ontology)))
    yield from _proposals(context, found, RULES)
    if ChatSettings.from_environment():
        yield from _by_model(context)


def _due(context: RunContext, name: str, version: str, column: str) -> list[str]:
    """The observations to read again, among those that this extractor has read, as `column` of the statement says.

    If its version has changed, that is all of them. Else it is the new ones, which costs little.
    """
    if context.watermark.get(f"{name} version") != version:
        context.watermark.update({f"{name} version": version, name: 0})
    new = context.changes(name).observations
    rows = context.snapshot.run(cypher("extracted"), ids=new, rules=RULES) if new else []
    ids = [row["id"] for row in rows if row[column]]
    context.read += len(ids)
    return ids


def _by_model(context: RunContext) -> Iterator[Proposal]:
    chat, found = configured_chat(), Found()
    ids, request = (
        _due(context, "model", chat.settings.model, "byModel"),
        Request.checked(context.connection, context.snapshot.space),
    )
    for start in range(0, len(ids), IDS):
        after = None
        while True:
            more, tally = proposed_by_model(
                request, context.resources.capacity, chat, Target(ids[start : start + IDS], None, after)
            )
            if tally.gave_up:
                raise unavailable("The model's endpoint kept failing, so it will be tried again.")
            found += more
            after = tally.next
            if not after:
                break
    yield from _proposals(context, found, extractor_name(chat))


def _proposals(context: RunContext, found: Found, extractor: str) -> Iterator[Proposal]:
    space = context.snapshot.space
    keys = [[each.key.hash for each in extracted_drafts(space, id, claims, "") if each.key] for id, claims in found]
    wanted = [hash for own in keys for hash in own]
    rows = context.snapshot.run(ingest_cypher("taken_keys"), hashes=wanted) if wanted else []
    taken = {row["hash"] for row in rows}
    for (id, claims), own in zip(found, keys, strict=True):
        if not taken.issuperset(own):
            quotes = tuple(Quote(id, each.span[0], each.quote) for each in claims if each.span and each.quote)
            said = "; ".join(
                dict.fromkeys(f"{each.subject} {each.predicate} {each.object or each.value}" for each in claims)
            )
            change = Extract(id, extractor, list(map(claim_as_json, claims)))
            yield Proposal(Step.EXTRACT, change, f"Extract \u201c{said}\u201d", quotes=quotes)
