"""`verify`: whether a space is what its log says, and its log what it was."""

import time
from typing import NamedTuple

from doxa.core.access import Scope
from doxa.core.errors import bad_input, conflict, shown, unavailable
from doxa.ingest.commit.builtin_ontology import builtin_id
from doxa.ontology.stored_form import decode_ontology
from doxa.operations.cypher_files import cypher as own_cypher
from doxa.operations.spaces.heads import wrong_heads
from doxa.operations.spaces.lifecycle import known_space
from doxa.operations.verification.claim_check import ClaimCheck
from doxa.operations.verification.findings import Fault, Findings, Problem
from doxa.operations.verification.log_check import DAMAGE, LogCheck, later_commits
from doxa.queries.cypher_files import cypher
from doxa.store.database import SHARED, Connection, Opened

_ATTEMPTS = 3


class SavedHead(NamedTuple):
    revision: int
    hash: str


class Verification(NamedTuple):
    space: str
    revision: int
    hash: str | None
    items: int
    claims: int | None
    problem_count: int
    problems: list[Problem]


def verify(
    connection: Connection, name: str, head: SavedHead | None, claims: bool, claims_at: int | None = None
) -> Verification:
    """It holds no lock while it reads. If a write changes what it is checking, it starts again."""
    connection.caller.require(Scope.ADMIN, "Verifying")
    for attempt in range(_ATTEMPTS):
        connection.restart_time_limit()
        started, space = time.monotonic(), known_space(connection, name)
        if space.unfinished:
            raise conflict(f"Space {shown(name)} is being {space.unfinished}. Wait, or if that was cut short, drop it.")
        connection.opened.setdefault(space.name, Opened(space.incarnation, space.revision, started))
        found = check_space_contents(connection, space.name, space.revision, head, claims, claims_at)
        if not found.problems or _problems_are_real(connection, found, first_attempt=attempt == 0):
            connection.restart_time_limit()
            return found
    raise unavailable(f"Merges, erasures or the like kept changing space {shown(name)}. Try again when it is quieter.")


def _problems_are_real(connection: Connection, found: Verification, first_attempt: bool) -> bool:
    """A write during the check can make it see problems that are not there.

    One that rewrites stored items spoils any attempt. Under any other, a read of an entity's edges can miss or repeat
    some, so that is worth one more look.
    """
    later = later_commits(connection, found.space, found.revision)
    written_to = later.latest > found.revision
    return not later.rewrote and not (first_attempt and written_to)


def check_space_contents(
    connection: Connection,
    space: str,
    revision: int,
    head: SavedHead | None,
    claims: bool,
    claims_at: int | None = None,
) -> Verification:
    findings, revision = Findings(), later_commits(connection, space, revision).latest
    log = LogCheck(connection, space, revision, findings)
    for wrong in wrong_heads(connection, space):
        if wrong.behind:  # the chain shows the commits that are missing under a head that is ahead
            message = f"The head is at {wrong.head}, and the last commit is {wrong.last_commit}. Restart Doxa."
            findings.add(Fault.HEAD_BEHIND, wrong.last_commit, message)
    log.check_chain()
    log.check_items()
    if head and log.hashes.get(head.revision) != head.hash.strip().lower():
        if head.revision > revision:
            message = f"The log ends at commit {revision}, and the saved head is commit {head.revision}."
            findings.add(Fault.DROPPED, revision + 1, message)
        else:
            message = f"The log up to commit {head.revision} is not the one whose head was saved."
            findings.add(Fault.HEAD_DIFFERS, head.revision, message)
    for row in connection.stream(own_cypher("builtins"), space=SHARED):
        builtin = row["ontology"]
        used = [each for each, id in log.ontologies.items() if id == builtin["id"]]
        if used and builtin_id(builtin["behaviours"], builtin["documents"]) != builtin["id"]:
            findings.add(Fault.ALTERED, used[0], f"The built-in ontology of commit {used[0]} has been changed.")
    at = revision if claims_at is None else claims_at
    checked = None
    if claims_at is not None and not max(1, log.last_erasure) <= at <= revision:
        raise bad_input(f"claimsAt is {at}. Give {max(1, log.last_erasure)} to {revision}: none before an erasure.")
    if claims and at in log.ontologies:
        try:
            # Not from the cache, which would hide a change.
            ((text,),) = connection.stream(cypher("ontology"), space=SHARED, id=log.ontologies[at])
            ontology = decode_ontology(text)
        except DAMAGE:
            findings.add(Fault.ALTERED, at, f"The ontology of commit {at} is missing or cannot be read.")
        else:
            checked = ClaimCheck(connection, space, at, ontology, findings).run(log.canonized)
    return Verification(
        space, revision, log.hashes.get(revision), log.items, checked, findings.count, findings.earliest()
    )
