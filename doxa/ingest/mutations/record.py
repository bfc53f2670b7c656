"""`record`: observations and claims in one commit."""

from collections.abc import Sequence

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.ingest.commit.admission import Admission, Circumstances, Draft, draft_of
from doxa.ingest.commit.builtin_ontology import present_ontology
from doxa.ingest.commit.inputs import ClaimInput, ObservationInput
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.observations import ObservationAdmission, prepare
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import clock


def record(
    request: Request,
    claims: Sequence[ClaimInput],
    observations: Sequence[ObservationInput],
    extract: bool = False,
    operation: Operation = Operation.RECORD,
) -> Receipt:
    check_batch(len(claims) + sum(1 + len(each.claims) for each in observations))
    for claim in claims:
        refuse_loose_quote(claim)
    ontology = present_ontology(request.connection, request.space) if extract and observations else None
    loose, lookup, now = [draft_of(request.space, claim, request.author) for claim in claims], Lookup(), clock()
    prepared = [prepare(request, each, ontology, now) for each in observations]
    for draft in loose:
        draft.look_up(lookup)
    for each in prepared:
        each.look_up(lookup)

    def stage(write: Write) -> Outcome:
        admission, observation_admission, outcome = (
            Admission(write),
            ObservationAdmission(write, len(prepared)),
            Outcome(),
        )
        statements = [
            _admit(admission, draft, Circumstances(write.time), f"claims[{n}]") for n, draft in enumerate(loose)
        ]
        for n, each in enumerate(prepared):
            circumstances = observation_admission.observe(each)
            outcome.observations.append(circumstances.observation or "")
            for m, draft in enumerate(each.drafts):
                spanned = circumstances._replace(span=draft.claim.span)
                statements.append(_admit(admission, draft, spanned, f"observations[{n}].claims[{m}]"))
        statements += observation_admission.extract(admission)
        equals = admission.settle()
        outcome.statements = [equals.get(id, id) for id in statements]
        return outcome

    # Without extraction it is what release 0.1.0 hashed, so that a retry across an upgrade still matches.
    given = (claims, observations, "extract") if extract else (claims, observations)
    return run_write(request, Job(operation, stage, given, lookup, len(observations)))


def check_batch(size: int) -> None:
    limits.at_most("Claims and observations in one call", size, limits.BATCH_SIZE, "Send them in several calls.")


def refuse_loose_quote(claim: ClaimInput) -> None:
    if claim.quote is not None:
        raise bad_input(f"The quote {shown(claim.quote)} has no observation. Record the claim inside one.")


def _admit(admission: Admission, draft: Draft, circumstances: Circumstances, place: str) -> str:
    try:
        return admission.check(draft) or admission.propose(draft, circumstances)
    except DoxaError as error:
        raise error.within(place) from None
