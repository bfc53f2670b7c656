"""`canonize` and `decanonize`."""

from doxa.core.errors import RulesNotMet
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.status import Status
from doxa.ingest.commit.claims import find_claim, view_before
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.tiers import warm_with_evidence
from doxa.queries.belief.canon import rule_checks
from doxa.queries.log.commits import Operation


def canonize(id: str, canonical: bool) -> Job:
    def stage(write: Write) -> Outcome:
        set_canonical(write, id, canonical)
        return Outcome(claims=[id])

    return Job(Operation.CANONIZE if canonical else Operation.DECANONIZE, stage, id)


def set_canonical(write: Write, id: str, canonical: bool) -> None:
    """The rules are checked under the space's lock, also for a claim that is canonical already."""
    claim = find_claim(write, id)
    if canonical:
        (checks,) = rule_checks(write.before, [view_before(write, id)])
        if unmet := [each for each in checks if not each.met]:
            raise RulesNotMet(
                f"Claim {id} does not meet {'; '.join(map(str, unmet))}. "
                "Add evidence or settle its disputes, or change the rules with putOntology.",
                [{"rule": each.rule.name, "required": each.required, "actual": each.actual} for each in unmet],
            )
    if claim and (claim.version.status is Status.CANONICAL) != canonical:
        write.beliefs.canon[id] = canonical
        write.workspace.causes[id] = Cause(Why.CANONIZED if canonical else Why.DECANONIZED)
        if canonical:
            warm_with_evidence(write, id, "canonized")
