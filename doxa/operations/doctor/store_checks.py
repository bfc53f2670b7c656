"""What `doxa doctor` asks of a running server: Neo4j, its indexes, the models, the spaces and the keys."""

from collections.abc import Iterator

from doxa.core.errors import DoxaError, shown
from doxa.core.time import DAY, SECOND, rfc3339
from doxa.ingest.commit.builtin_ontology import outdated_spaces
from doxa.operations.doctor.machine_checks import Check, State
from doxa.operations.doctor.neo4j_checks import neo4j_checks
from doxa.operations.keys.keyring import read_keys
from doxa.operations.spaces.heads import wrong_heads
from doxa.operations.spaces.lifecycle import spaces
from doxa.queries.snapshot import clock
from doxa.recall.recaller import Recaller
from doxa.store.database import Connection, Database
from doxa.store.migration import index_states, missing_indexes, neo4j_version

_WEEK, _MINUTE = 7 * DAY, 60 * SECOND


def store_checks(database: Database, recaller: Recaller) -> Iterator[Check]:
    try:
        with database.connect() as connection:
            yield Check(
                "neo4j", State.OK, f"Version {neo4j_version(connection)} answers at {connection.database.address.uri}."
            )
            yield _indexes(connection)
            yield _models(recaller, connection)
            yield from neo4j_checks(connection, recaller.embedder.model)
            yield from _spaces(connection)
            yield _heads(connection)
            yield _keys(connection)
    except DoxaError as error:
        advice = "Doxa starts the managed Neo4j again by itself; its log is in HOME/neo4j/logs. Check the disk too."
        yield Check("neo4j", State.FAILED, error.message, advice)


def _indexes(connection: Connection) -> Check:
    states = index_states(connection)
    if missing := missing_indexes(states):
        return Check(
            "indexes", State.FAILED, f"Missing: {', '.join(missing)}.", "Restart Doxa, which makes them again."
        )
    if failed := [name for name, state in states.items() if state == "FAILED"]:
        return Check("indexes", State.FAILED, f"Failed: {', '.join(failed)}.", "DROP them in Neo4j, and restart Doxa.")
    if waiting := [name for name, state in states.items() if state != "ONLINE"]:
        return Check("indexes", State.DEGRADED, f"Still being built: {', '.join(waiting)}.", "Wait.")
    return Check("indexes", State.OK, f"All {len(states)} are online.")


def _models(recaller: Recaller, connection: Connection) -> Check:
    embedder = recaller.embedder
    embedder.wait_for_model(recaller.model_wait_seconds)
    waiting = f"{embedder.backlog(connection):,} passages wait for a vector."
    if not embedder.model:
        advice = "Set DOXA_EMBEDDING_MODEL to a model that this machine has or can fetch. If it is loading, wait."
        return Check("models", State.DEGRADED, f"Recall goes by keywords alone: {embedder.trouble}. {waiting}", advice)
    reader = recaller.reader
    reader.wait_for_model(recaller.model_wait_seconds)
    if reader.model and reader.trouble:
        advice = "Set DOXA_READER_MODEL to a model that this machine has or can fetch. If it is loading, wait."
        return Check("models", State.DEGRADED, f"Recall answers from claims alone: {reader.trouble}.", advice)
    if trouble := recaller.rerank_trouble:
        return Check("models", State.DEGRADED, trouble, "Check DOXA_RERANKING_MODEL.")
    return Check("models", State.OK, f"{embedder.model.name} is loaded. {waiting}")


def _spaces(connection: Connection) -> Iterator[Check]:
    found = spaces(connection)
    if unfinished := next((each for each in found if each.unfinished), None):
        advice = "If nothing is at work on it, `doxa space drop` clears it."
        yield Check("spaces", State.DEGRADED, f"{shown(unfinished.name)} is being {unfinished.unfinished}.", advice)
    elif outdated := outdated_spaces(connection):
        found_old = f"{len(outdated):,} have an earlier built-in ontology, such as {shown(outdated[0])}."
        yield Check("spaces", State.DEGRADED, found_old, "Restart Doxa, or put any ontology there to see why not.")
    else:
        yield Check("spaces", State.OK, f"There are {len(found):,}.")
    if (latest := max((each.recorded_at or 0 for each in found), default=0)) > clock() + _MINUTE:
        advice = "Set the clock. Until it catches up, each commit is dated just after the one before."
        yield Check("clock", State.DEGRADED, f"It is behind the last commit, of {rfc3339(latest)}.", advice)
    else:
        yield Check("clock", State.OK, "It is not behind any commit.")


def _heads(connection: Connection) -> Check:
    if not (found := list(wrong_heads(connection))):
        return Check("heads", State.OK, "Each space's head is its last commit.")
    worst = min(found, key=lambda each: each.behind)
    message = f"The head of {shown(worst.space)} is at {worst.head}, and its last commit is {worst.last_commit}."
    others = f" {len(found) - 1:,} more disagree with their logs." if len(found) > 1 else ""
    advice = "Restart Doxa, which repairs it." if worst.behind else "Commits are missing. Restore it from a backup."
    return Check("heads", State.FAILED, message + others, advice)


def _keys(connection: Connection) -> Check:
    keys, now = read_keys(connection), clock()
    if not keys:
        return Check("keys", State.OK, "There are none, so any program on this machine can use Doxa.")
    usable = [key for key in keys if key.usable(now)]
    if ending := [key.name for key in usable if not key.usable(now + _WEEK)]:
        advice = "Renew with `doxa key rotate NAME --expires TIME`."
        return Check("keys", State.DEGRADED, f"These expire within a week: {', '.join(ending)}.", advice)
    if not usable:
        return Check(
            "keys", State.DEGRADED, "None works, so only commands on this home get in.", "Run `doxa key create`."
        )
    return Check("keys", State.OK, f"{len(usable):,} work.")
