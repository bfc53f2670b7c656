"""The driver, the connection that each request has, and Neo4j's failures in Doxa's terms."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, NamedTuple, Self

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from doxa.core import limits
from doxa.core.access import OWNER, Caller
from doxa.core.errors import Code, DoxaError, bad_input, shown, unavailable
from doxa.store.caches import SpaceCaches
from doxa.store.disk import shortage
from doxa.store.journals import Journals
from doxa.store.plans import Plan, Plans, explained
from doxa.store.rows import Row
from doxa.store.settings import Address

SHARED = None
"""The `space` of a statement about what belongs to none."""
_STREAMED_ROWS = 2000
_CONNECTIONS = 300
"""Two for each of a server's threads, so that requests which wait for a lock leave the others enough."""

# The driver logs each broken connection as an error; callers get UNAVAILABLE instead.
logging.getLogger("neo4j").setLevel(logging.CRITICAL)


class TimedOut(DoxaError):
    def __init__(self) -> None:
        super().__init__(Code.LIMIT_EXCEEDED, "The time limit ran out. Ask for less at once, or narrow it down.")


class Interrupted(DoxaError):
    """Nothing was committed, and trying again may well work."""

    def __init__(self, cause: str, advice: str | None) -> None:
        super().__init__(Code.UNAVAILABLE, f"Neo4j is not available ({cause}). {advice or 'Try again shortly.'}")


class _Unprinted(dict[str, object]):
    """The driver formats all parameters for its debug log, even when that is off: a tenth of an import's work."""

    def __repr__(self) -> str:
        return "{...}"


class Opened(NamedTuple):
    """How a space stood when a request began to read it."""

    incarnation: str
    revision: int
    at: float
    """By the monotonic clock."""


class _Prefetch(NamedTuple):
    """A read that Neo4j has begun in a second session."""

    statement: str
    parameters: dict[str, object]
    result: neo4j.Result


class Database:
    def __init__(self, address: Address, caches: SpaceCaches | None = None) -> None:
        """The `Service` gives it the process's caches. A tool that opens the store by itself starts with empty ones."""
        self.address = address
        self.on_commit: Callable[[str, int, Callable[[], Any]], None] = lambda *_: None
        """Is told of each commit that this process makes, on the writer's thread: its space, its revision, and how to
        guess its topics."""
        self.plans = Plans(self.check_plan, newly_started=address.folder is not None)
        self.caches = caches or SpaceCaches()
        self.journals = Journals()
        self.closed = False
        try:
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password) if address.password else None,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                connection_timeout=5,
                max_connection_pool_size=_CONNECTIONS,
            )
        except (ConfigurationError, ValueError):
            raise bad_input(
                f"DOXA_NEO4J_URI {shown(address.uri.rpartition('@')[2])} is not a Neo4j address. Write it like "
                "neo4j://localhost:7687, with any password in DOXA_NEO4J_PASSWORD."
            ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Threads that still use it get UNAVAILABLE."""
        self.closed = True
        self.driver.close()

    def shortage(self) -> str | None:
        return shortage(self.address.folder)

    def require_room(self) -> None:
        """Raises UNAVAILABLE if the disk is nearly full. Call it before anything that would make the store grow."""
        if message := self.shortage():
            raise unavailable(f"Nothing was written. {message}")

    def connect(self, caller: Caller | None = None) -> "Connection":
        """With no caller, it is for Doxa's own work."""
        return Connection(self, caller)

    def session(
        self, access: str = neo4j.WRITE_ACCESS, fetch_size: int = -1, after: neo4j.Bookmarks | None = None
    ) -> neo4j.Session:
        with translated_errors(self):
            return self.driver.session(
                database=self.address.database, default_access_mode=access, fetch_size=fetch_size, bookmarks=after
            )

    def check_plan(self, plan: Plan) -> bool:
        """Has Neo4j renew it if that is due, and says whether that worked."""
        return self._send_and_roll_back(explained(plan.statement), plan.after_changes)

    def rehearse(self, plan: Plan) -> None:
        """Sends the statement as a request would, but with no parameters, so that Neo4j parses and plans it now."""
        self._send_and_roll_back(self.plans.wording(*plan), plan.after_changes)

    def _send_and_roll_back(self, statement: str, after_changes: bool) -> bool:
        """For work that nothing depends on, during which the driver may even be closed."""
        with suppress(Exception), self.session() as session:
            transaction = session.begin_transaction(timeout=limits.READ_SECONDS)  # closing the session rolls it back
            if after_changes:
                transaction.run("CREATE ()").consume()
            transaction.run(statement, p={}).consume()
            return True
        return False


class Connection:
    """One request's connection to the database.

    All its statements share a session, so each waits until whatever an earlier one could have seen
    is fully applied. That is what makes a head revision safe to read at. In a cluster they go to
    the leader, so two Doxa servers always see each other's writes.

    It is also what keeps a caller to its spaces: each statement must say which space it is about, and does not run
    unless the caller may see that one.
    """

    def __init__(self, database: Database, caller: Caller | None) -> None:
        self.database, self.caller = database, caller or OWNER
        self._checks_spaces = caller is not None
        self._session = database.session()
        self._transaction: neo4j.Transaction | None = None
        self._has_run = False
        """Whether the open transaction has run a statement."""
        self._prefetch: _Prefetch | None = None
        self.opened: dict[str, Opened] = {}
        """By space. `queries/concurrent_deletion.py` checks that they have not been taken away meanwhile."""
        self._restart_clock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rollback()
        with suppress(DriverError, Neo4jError):
            self._session.close()

    @property
    def in_transaction(self) -> bool:
        return self._transaction is not None

    def run(self, statement: str, /, **parameters: object) -> list[Row]:
        """In the open transaction if there is one; else on its own, and then it must be safe to repeat."""
        self.check_time()
        if self._checks_spaces:
            self._check_space(parameters)
        given = {"p": _Unprinted(parameters)}
        if self._transaction:
            with translated_errors(self.database):
                # A transaction's first statement takes a lock, which counts as a change for all that follow.
                worded = self.database.plans.wording(statement, after_changes=self._has_run)
                self._has_run = True
                return list(self._transaction.run(worded, given))
        query = self._standalone_query(statement)
        # A pooled connection may have died with an earlier Neo4j.
        with suppress(Interrupted), translated_errors(self.database):
            prefetch = self._prefetch
            if prefetch and prefetch.statement == statement and prefetch.parameters == parameters:
                self._prefetch = None
                return list(prefetch.result)
            return list(self._session.run(query, given))
        with translated_errors(self.database):
            return list(self._session.run(query, given))

    @contextmanager
    def ahead(self, statement: str, /, **parameters: object) -> Iterator[None]:
        """Neo4j begins on this read while others run. A `run` of the same one inside the block gets its rows."""
        if self._checks_spaces:
            self._check_space(parameters)
        session = self.database.session(after=None if self._transaction else self._session.last_bookmarks())
        try:
            with suppress(Interrupted), translated_errors(self.database):
                if not self._transaction:  # whose changes no other session sees
                    query = self._standalone_query(statement)
                    self._prefetch = _Prefetch(statement, parameters, session.run(query, {"p": _Unprinted(parameters)}))
            yield
        finally:
            self._prefetch = None
            with suppress(DriverError, Neo4jError, OSError):
                session.close()

    def stream(self, statement: str, /, **parameters: object) -> Iterator[Row]:
        """For reading all of a space: row by row, outside any transaction, and with no time limit."""
        self._check_space(parameters)
        with translated_errors(self.database), self.database.session(fetch_size=_STREAMED_ROWS) as session:
            yield from session.run(statement, {"p": _Unprinted(parameters)})

    def _standalone_query(self, statement: str) -> neo4j.Query:
        """The statement as it is sent outside a transaction."""
        return neo4j.Query(self.database.plans.wording(statement), timeout=limits.READ_SECONDS)

    def _check_space(self, parameters: dict[str, object]) -> None:
        if "space" not in parameters:
            raise TypeError("A statement must be given `space`: the one that it is about, or SHARED.")
        if parameters["space"] is not SHARED:
            self.caller.require_space(str(parameters["space"]))

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimedOut

    @contextmanager
    def transaction(self, seconds: float = limits.WRITE_SECONDS) -> Iterator["Transaction"]:
        """The statements that are run inside the block are rolled back when it ends, unless it has committed them."""
        self.begin(seconds)
        transaction = Transaction(self)
        try:
            yield transaction
        finally:
            if not transaction.is_left_open:
                self.rollback()

    def begin(self, seconds: float = limits.WRITE_SECONDS) -> None:
        self.rollback()
        # BEGIN travels with the first statement, as in the driver's own execute_query, if this driver still can.
        with translated_errors(self.database), getattr(self._session, "_pipelined_begin", nullcontext()):
            self._transaction, self._has_run = self._session.begin_transaction(timeout=seconds), False
        self._deadline = time.monotonic() + seconds

    def commit(self) -> None:
        transaction, self._transaction = self._transaction, None
        self._restart_clock()
        try:
            with translated_errors(self.database):
                if transaction:
                    transaction.commit()
        except Interrupted:
            raise unavailable(
                "Neo4j stopped answering during the commit, so the write may or may not have been stored. "
                "Try again with the same idempotency key or claim keys: it is then written once. "
                f"{self.database.shortage() or ''}".rstrip()
            ) from None

    def restart_time_limit(self) -> None:
        """Gives the reads that follow their full time, as for a dry run's results. It never shortens a write's."""
        deadline = self._deadline
        self._restart_clock()
        if self._transaction:
            self._deadline = max(self._deadline, deadline)

    def rollback(self) -> None:
        transaction, self._transaction = self._transaction, None
        with suppress(DriverError, Neo4jError):
            if transaction:
                transaction.close()

    def _restart_clock(self) -> None:
        # A traversal that uses up its own time must still be able to load what it found.
        self._deadline = time.monotonic() + 2 * limits.READ_SECONDS


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection, self.is_left_open = connection, False

    def commit(self) -> None:
        self._connection.commit()

    def leave_open(self) -> None:
        """For a dry run, whose results are read from what it has not committed.

        It is rolled back when the connection closes, or begins its next transaction.
        """
        self.is_left_open = True
        self._connection.restart_time_limit()


@contextmanager
def translated_errors(database: Database | None = None) -> Iterator[None]:
    try:
        yield
    except AuthError:
        raise unavailable("Neo4j refused the password. Check DOXA_NEO4J_USER and DOXA_NEO4J_PASSWORD.") from None
    except Neo4jError as error:
        code = error.code or ""
        if "TimedOut" in code or "LockClientStopped" in code or "Timeout" in code:
            raise TimedOut from None
        if "Memory" in code:
            advice = "Split it up, or give Neo4j more with DOXA_NEO4J_HEAP."
            raise DoxaError(Code.LIMIT_EXCEEDED, f"This needs more memory than Neo4j has. {advice}") from None
        if "DatabaseNotFound" in code:
            raise unavailable("Neo4j has no database of that name. Check DOXA_NEO4J_DATABASE.") from None
        # A node can be deleted while a statement waits for its lock, or between finding it and reading it.
        deleted = "EntityNotFound" in code
        if deleted or error.is_retryable() or "Terminated" in code or "DatabaseError.Transaction" in code:
            raise Interrupted(code, database.shortage() if database else None) from error
        raise
    except (ServiceUnavailable, SessionExpired, DriverError, OSError) as error:
        raise Interrupted(type(error).__name__, database.shortage() if database else None) from error
    except Exception as error:
        if database and database.closed:  # the driver fails in any way when it is closed under a statement
            raise Interrupted("Doxa is stopping", None) from error
        raise
