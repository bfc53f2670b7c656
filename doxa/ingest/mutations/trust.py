"""`setTrust` and `learnTrust`."""

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.belief.trust import SourceWeights, Trust
from doxa.core.belief.truth_discovery import VotedClaim, learn_trust
from doxa.core.errors import bad_input, shown
from doxa.core.planner.workspace import Wants
from doxa.core.text import check_name, fold
from doxa.core.timeline.statements import EpistemicType, weight_of
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.screen import check_own_id
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.log.commits import Operation
from doxa.store.database import Connection
from doxa.store.rows import Row


def set_trust(request: Request, name: str, level: float | None, untrusted: bool | None, reset: bool) -> Job:
    """A source can be rated before it has said anything. A writer may mark its own sources untrusted, and no more."""
    name = check_own_id("source", check_name("source", name))
    if level is not None and not 0 <= level <= 1:
        raise bad_input(f"trust is {shown(level)}. Give a number from 0 to 1.")
    if level is None and untrusted is None and not reset:
        raise bad_input(f"Nothing is said about {shown(name)}. Give trust, untrusted or reset.")

    def stage(write: Write) -> Outcome:
        known = write.terms.known_source(name)
        before = write.trust(known) if known else Trust()
        trust = Trust() if reset else before
        trust = trust._replace(
            assigned=trust.assigned if level is None else float(level),
            marked=trust.marked if untrusted is None else untrusted,
        )
        if trust != before:
            rate(write, {write.terms.source(name): trust})
        if trust.untrusted and not before.untrusted and (write.belief_graph.rebased or write.beliefs.affected):
            write.warn(f"What {shown(name)} has already said stays, with less weight. To take it back, use withdraw.")
        return Outcome()

    humble = (level, untrusted, reset) == (None, True, False) and request.connection.caller.owns(name)
    scope = Scope.WRITE if humble else None
    return Job(Operation.SET_TRUST, stage, (name, level, untrusted, reset), Lookup(sources={fold(name)}), scope=scope)


def learn() -> Job:
    def stage(write: Write) -> Outcome:
        claims = voted_claims(write.connection, write.space)
        write.read(Wants(trusts={source for claim in claims.values() for source in claim.source_weights}))
        if not (learned := learn_trust(claims, write.beliefs.trusts)):
            write.warn(
                "No two sources agree or disagree about anything, so there is nothing to learn from. Claims disagree "
                "only where the ontology makes them rivals."
            )
        rate(write, {source: write.trust(source)._replace(learned=level) for source, level in learned.items()})
        return Outcome()

    return Job(Operation.LEARN_TRUST, stage, None)


def voted_claims(connection: Connection, space: str) -> dict[str, VotedClaim]:
    most = limits.COMMIT_STATEMENTS
    rows = connection.run(cypher("voted_claims"), space=space, most=most + 1)
    limits.at_most("Claims to learn from", len(rows), most, "Use setTrust instead.")
    known = {row["id"] for row in rows}  # without the lock, a rival may have come while they were read
    return {
        row["id"]: VotedClaim(_source_weights(row["evidence"]), frozenset(row["rivals"]) & known, row["number"])
        for row in rows
    }


def _source_weights(evidence: list[Row]) -> SourceWeights:
    weights: SourceWeights = {}
    for each in evidence:
        weight = weight_of(EpistemicType[each["type"]], each["confidence"])
        weights[each["source"]] = max(weights.get(each["source"], 0), weight)
    return weights


def rate(write: Write, trusts: dict[str, Trust]) -> None:
    if not write.belief_graph.rate(trusts):
        write.warn(f"This alters more than {limits.COMMIT_STATEMENTS:,} claims, so `changed` lists only some.")
