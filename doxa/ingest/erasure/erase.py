"""`erase`: finds what its target stands for, and reports on what is gone and what is left."""

from dataclasses import dataclass, field
from enum import StrEnum

from doxa.core import limits
from doxa.core.errors import DoxaError, conflict, not_found, shown
from doxa.core.planner.status import Status
from doxa.core.text import check_filled, check_name, fold
from doxa.core.timeline.statements import Hold
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.commit.claims import read_claims, view_before
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.erasure.deletion import Erasure
from doxa.ingest.erasure.sentences import Sentence
from doxa.ingest.mutations.entity_names import known_entity, looking_up
from doxa.queries import claim_text
from doxa.queries.belief.sources import sources
from doxa.queries.claims.details import known_claims
from doxa.queries.claims.search import Search
from doxa.queries.entities.lookup import entities_named
from doxa.queries.filters import ClaimFilter
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import Snapshot, open_snapshot
from doxa.queries.texts.observations import observations_by_id
from doxa.queries.views import ClaimView

_EXAMPLES = 20


class Target(StrEnum):
    OBSERVATION = "observation"
    CLAIM = "claim"
    ENTITY = "entity"
    SOURCE = "source"
    PHRASE = "phrase"
    SESSION = "session"


_BY_ID = (Target.OBSERVATION, Target.CLAIM)


@dataclass(slots=True)
class Report:
    """It holds erased words, so it is never stored."""

    phrases: list[str] = field(default_factory=list)
    """What to look for in the texts that are left."""
    shared: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    """Like the examples, only for a dry run."""


def erase(request: Request, kind: Target, target: str, keep_observations: bool) -> tuple[Receipt, Report | None]:
    """There is no report for a retry."""
    named = kind in (Target.ENTITY, Target.SOURCE, Target.PHRASE)
    target = check_name(kind, target) if named else check_filled(kind, target)
    lookup = looking_up(target) if kind is Target.ENTITY else Lookup(sources={fold(target)} if named else set())
    attempts: list[tuple[Erasure, list[str]]] = []

    def stage(write: Write) -> Outcome:
        erasure = Erasure(write, keep_observations)
        _aim(write, erasure, kind, target)
        shown_first = known_claims(write.before, sorted(erasure.dead_claims())[:_EXAMPLES]) if request.dry_run else {}
        attempts.append((erasure, list(dict.fromkeys(map(claim_text.summary, shown_first.values())))))
        return erasure.stage()

    # The kept reply must hold no hash of an erased name.
    receipt = run_write(
        request, Job(Operation.ERASE, stage, (kind, target if kind in _BY_ID else None), lookup, reviewed=True)
    )
    if not attempts:
        if _may_be_there(open_snapshot(request.connection, request.space), kind, target):
            raise conflict(
                f"That idempotencyKey was used, and the {kind} {shown(target)} may be there now. Use a new key."
            )
        return receipt, None
    erasure, examples = attempts[-1]
    sentences = erasure.sentences if request.dry_run else []
    return receipt, Report(erasure.names if named else erasure.phrases, erasure.shared, examples, sentences)


def _may_be_there(latest: Snapshot, kind: Target, target: str) -> bool:
    """A retry cannot be told from another erasure by its name, of which nothing is kept."""
    match kind:
        case Target.ENTITY:
            return bool(entities_named(latest, target))
        case Target.SOURCE:
            return bool(sources(latest, 1, name=target))
        case Target.SESSION:
            return bool(latest.run(cypher("session_observations"), session=target, most=1))
    return kind is Target.PHRASE


def _guesses_at(write: Write, claim: ClaimView) -> list[str]:
    """The claims in quarantine that say the same. Those that a model is unsure of are in no list that people read."""
    subject, _ = claim.ends()
    where = ClaimFilter(subject.id, claim.predicate, statuses=frozenset({Status.QUARANTINED}), negated=claim.negated)
    found = Search(write.before, where, ANYTIME).find(limits.COMMIT_STATEMENTS)
    said = claim.triple(write.ontology).assertion()
    same = [each.id for each in found if each.triple(write.ontology).assertion() == said]
    stated = write.loader.find_statements("claims", same) if same else []
    for_review = {each.claim for each in stated if each.statement.hold is not Hold.UNSURE}
    return list({each.claim for each in stated} - for_review)


def _aim(write: Write, erasure: Erasure, kind: Target, target: str) -> None:
    def unknown() -> DoxaError:
        return not_found(f"There is no {kind} {shown(target)} in space {shown(write.space)}. It may be erased already.")

    find, most = write.loader.find_statements, limits.COMMIT_STATEMENTS + 1
    match kind:
        case Target.OBSERVATION:
            if not observations_by_id(write.before, [target])[0]:
                raise unknown()
            erasure.add((), {target})
        case Target.CLAIM:
            read_claims(write, [target])
            if not (stored := write.loader.claims.get(target)):
                raise unknown()
            if stored.join:
                raise conflict(f"Claim {target} has been joined to {view_before(write, target).id}. Erase that one.")
            erasure.add(find("claims_ever", [target, *_guesses_at(write, view_before(write, target))]))
        case Target.ENTITY:
            erasure.entity = known_entity(write, target)
            erasure.add(find("entity", [[erasure.entity, None]]))
        case Target.SESSION:
            if not (
                said := write.connection.run(
                    cypher("session_observations"), space=write.space, session=target, most=most
                )
            ):
                raise unknown()
            erasure.add((), {row["id"] for row in said})
        case Target.PHRASE:
            erasure.names = [target]
        case Target.SOURCE:
            if not (source := write.terms.known_source(target)):
                raise unknown()
            erasure.source, erasure.names = source, [target]
            said = write.connection.run(cypher("source_observations"), space=write.space, id=source, most=most)
            erasure.add(find("source_ever", [source]), {row["id"] for row in said})
