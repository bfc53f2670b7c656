"""`record`: observations and claims in one commit."""

from collections import Counter
from collections.abc import Iterator, Sequence

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, conflict, shown
from doxa.core.ids import Kind
from doxa.core.text import digest, fold
from doxa.core.time import Instant
from doxa.ingest.admission import Admission, Draft, Setting, draft_of, store_key
from doxa.ingest.flagging import add_flag, warn_of_credentials
from doxa.ingest.inputs import ClaimInput, ObservationInput
from doxa.ingest.records import Key
from doxa.ingest.request import Outcome, Request
from doxa.ingest.screen import hostile
from doxa.ingest.terms import Lookup
from doxa.ingest.transaction import Job, Receipt, run_write
from doxa.ingest.write import Write
from doxa.queries.commits import Operation
from doxa.queries.views import position
from doxa.store.codec import read_time


def record(request: Request, claims: Sequence[ClaimInput], observations: Sequence[ObservationInput]) -> Receipt:
    check_batch(len(claims) + sum(1 + len(each.claims) for each in observations))
    for claim in claims:
        refuse_loose_quote(claim)
    loose = [draft_of(request.space, claim, request.author) for claim in claims]
    nested = [list(_nested_drafts(request, each)) for each in observations]
    keys = [
        each.key and Key(digest(request.space, "observation", each.key), digest(each.text)) for each in observations
    ]
    lookup = Lookup(
        sources={fold(each.source or request.author) for each in observations}, keys={key.hash for key in keys if key}
    )
    for draft in (*loose, *(draft for drafts in nested for draft in drafts)):
        draft.look_up(lookup)

    def act(write: Write) -> Outcome:
        admission, known = Admission(write), dict[str, tuple[str, Setting]]()
        statements = [_admit(admission, draft, Setting(write.time), f"claims[{n}]") for n, draft in enumerate(loose)]
        outcome = Outcome()
        for n, (observation, key, drafts) in enumerate(zip(observations, keys, nested, strict=True)):
            setting = _observe(write, observation, key or None, known, write.time - (len(observations) - 1 - n))
            outcome.observations.append(setting.observation or "")
            for m, draft in enumerate(drafts):
                spanned = setting._replace(span=draft.claim.span)
                statements.append(_admit(admission, draft, spanned, f"observations[{n}].claims[{m}]"))
        equals = admission.settle()
        outcome.statements = [equals.get(id, id) for id in statements]
        return outcome

    return run_write(request, Job(Operation.RECORD, act, (claims, observations), lookup, len(observations)))


def check_batch(size: int) -> None:
    limits.at_most("Claims and observations in one call", size, limits.BATCH_SIZE, "Send them in several calls.")


def refuse_loose_quote(claim: ClaimInput) -> None:
    if claim.quote is not None:
        raise bad_input(f"The quote {shown(claim.quote)} has no observation. Record the claim inside one.")


def _nested_drafts(request: Request, observation: ObservationInput) -> Iterator[Draft]:
    """The claims of an observation that has a key get keys from it, so that sending it again adds nothing."""
    ranks = Counter[str]()
    for claim in observation.claims:
        draft = draft_of(request.space, claim, observation.source or request.author)
        if observation.key and not draft.key:
            content = claim.content(claim.source)
            ranks[content] += 1
            draft = draft._replace(key=Key(digest(request.space, observation.key, content, ranks[content]), content))
        yield draft


def _admit(admission: Admission, draft: Draft, setting: Setting, place: str) -> str:
    try:
        return admission.seen(draft) or admission.propose(draft, setting)
    except DoxaError as error:
        raise error.within(place) from None


def _observe(
    write: Write, observation: ObservationInput, key: Key | None, known: dict[str, tuple[str, Setting]], now: Instant
) -> Setting:
    if not key:
        return add_observation(write, observation, now)
    if key.hash in write.keys and key.hash not in known:
        content, id, _, (handle, observed_at, source, source_handle, name, withdrawn, held) = write.keys[key.hash]
        write.delta.handles.update({id: handle, source: source_handle})
        write.terms.know_source(name, source)
        known[key.hash] = content, Setting(read_time(observed_at), id, None, source, withdrawn, name, held)
    if key.hash not in known:
        known[key.hash] = key.content, add_observation(write, observation, now)
        store_key(write, key, known[key.hash][1].observation or "")
    content, setting = known[key.hash]
    if content != key.content:
        raise conflict(f"The key {shown(observation.key)} was used for an observation with other text. Use a new key.")
    return setting


def add_observation(write: Write, observation: ObservationInput, now: Instant) -> Setting:
    id = write.ids.new(Kind.OBSERVATION)
    observed_at = now if observation.observed_at is None else observation.observed_at
    write.require_voice(observation.source or write.request.author)
    source = write.terms.source(observation.source or write.request.author)
    write.delta.node(id, "Observation", ties=[source], properties={
        "space": write.space,
        "id": id,
        "key": observation.key,
        "text": observation.text,
        "speaker": observation.speaker,
        "speakerKey": observation.speaker and fold(observation.speaker),
        "session": observation.session,
        "observedAt": observed_at,
        "tags": list(observation.tags) or None,
        "metadata": observation.metadata_json(),
        "revision": write.revision,
        "position": position(observed_at, id),
    })  # fmt: skip
    write.delta.edge(id, "STATED_BY", source)
    write.passages.add_observation(id, observation.text)
    write.admit(id)
    warn_of_credentials(write, observation.screen)
    if observation.flags:
        add_flag(write, id, observation.flags)
    return Setting(observed_at, id, source=source, hostile=hostile(observation.flags))
