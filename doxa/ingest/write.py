"""One write to one space: lock its head, change the set of live statements, plan, commit."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from doxa.core import limits
from doxa.core.errors import bad_input, not_found, shown
from doxa.core.ids import Ids, Kind
from doxa.core.plan import Plan, make_plan
from doxa.core.properties import Ontology, Predicate, Role
from doxa.core.rivalry import Rivalry
from doxa.core.statements import Entry, Statement, read_statement
from doxa.core.text import check_filled, check_space, check_text, digest, fold_predicate
from doxa.core.time import rfc3339
from doxa.core.workspace import Wants, Workspace
from doxa.ingest.builtin import store_builtin
from doxa.ingest.files import cypher
from doxa.ingest.loader import Loader
from doxa.ingest.records import Key, StoredStatement, statement_properties
from doxa.ingest.storing import Storing
from doxa.ingest.terms import Lookup, Terms
from doxa.queries.commits import CommitView, Operation
from doxa.queries.snapshot import Snapshot, clock, head_of, stored_ontology
from doxa.store.codec import OPEN
from doxa.store.database import Link, Row
from doxa.store.delta import Delta

LOCAL = "local"
"""The author, and the default source, of a caller without an API key."""

_WARNINGS = 100
_CREATING = (Operation.RECORD, Operation.IMPORT, Operation.PUT_ONTOLOGY)


@dataclass(slots=True)
class Request:
    """What every mutation takes."""

    link: Link
    space: str
    reason: str | None = None
    idempotency_key: str | None = None
    dry_run: bool = False
    author: str = LOCAL

    def __post_init__(self) -> None:
        self.space = check_space(self.space)
        if self.reason is not None:
            check_text("reason", self.reason, limits.REASON_CHARS)
        if self.idempotency_key is not None:
            check_filled("idempotencyKey", self.idempotency_key)

    @property
    def reply_hash(self) -> str | None:
        return self.idempotency_key and digest(self.space, self.idempotency_key)


@dataclass(slots=True)
class Outcome:
    """What an operation tells the commit about itself."""

    statements: list[str] = field(default_factory=list)
    """Its results, to be answered with the claims that hold them."""
    claims: list[str] = field(default_factory=list)
    observations: list[str] = field(default_factory=list)
    ending: str | None = None
    corrects: str | None = None
    import_id: str | None = None
    reverts: list[int] = field(default_factory=list)


class Write:
    def __init__(self, request: Request, operation: Operation, lookup: Lookup, ticks: int = 0) -> None:
        """Takes the lock. `ticks` leaves room for that many instants between the last commit and this one."""
        self.request, self.operation, self.link, self.space = request, operation, request.link, request.space
        handle, head, terms, keys, self.reply = self.link.run(
            cypher("lock"), space=self.space, reply=request.reply_hash, **lookup.parameters()
        )[0]
        self.head = head_of(head)
        if not self.head and operation not in _CREATING:
            raise not_found(f"There is no space {shown(self.space)}. Check the name.")
        self.revision = self.head.revision + 1 if self.head else 1
        self.time = max(clock(), self.head.recorded_at + ticks + 1) if self.head else clock()
        self.ids = Ids(self.revision, secrets.randbits(40))
        self.delta = Delta(self.link)
        self.delta.handles["space"] = handle
        self.terms = Terms(self.space, self.revision, self.ids, self.delta, terms)
        self.keys: dict[str, Row] = {row[0]: row[1:] for row in keys}
        self.ontology_id = self.head.ontology if self.head else store_builtin(self.link)
        self.workspace = Workspace(Rivalry(stored_ontology(self.link, self.ontology_id)), labels=self.terms.labels)
        self.loader = Loader(self.link, self.space, self.workspace, self.terms, self.delta, self.entry)
        self.opened = {"revision": self.revision, "untilRevision": OPEN}
        self.altered = False
        """Whether this write makes a revision."""
        self.admitted: list[str] = []
        self.withdrawn: list[str] = []
        self.warnings: dict[str, None] = {}
        self.reworded: dict[str, Entry] = {}
        """Retracted claims that an ontology edit may give another predicate or direction."""
        self.key_nodes: list[str] = []
        self.holders: dict[str, str] = {}
        """The claims of earlier statements that are among this write's results."""

    @property
    def ontology(self) -> Ontology:
        return self.workspace.rivalry.ontology

    def snapshot(self, revision: int) -> Snapshot:
        return Snapshot(self.link, self.space, revision, self.time, self.ontology)

    def warn(self, message: str) -> None:
        self.warnings[message if len(self.warnings) < _WARNINGS else "More warnings are left out."] = None

    def predicate(self, spelling: str, has_value: bool) -> Predicate:
        if not (known := self.ontology.predicate(spelling)):
            name = self.terms.predicates.get(fold_predicate(spelling), spelling)
            return Predicate(name, Role(name))
        property = self.ontology[known.role.property]
        if has_value and (property.symmetric or property.inverse):
            kind = "is symmetric" if property.symmetric else "has an inverse"
            raise bad_input(
                f"{shown(known.name)} {kind}, so it relates two entities and cannot have a value. "
                "Give an object instead, and retract any claim of it that has a value."
            )
        return known

    def entry(self, statement: Statement) -> Entry:
        return read_statement(statement, self.predicate(statement.predicate, statement.object is None), self.ontology)

    def add(self, statement: Statement, entry: Entry | None = None, key: Key | None = None) -> None:
        """A statement is its own key's node, which spares an import a node and an edge for each row."""
        delta, id = self.delta, statement.id
        properties = statement_properties(self.space, self.revision, statement)
        if key:
            delta.node(id, ["Statement", "Key"], properties | key._asdict())
        else:
            delta.node(id, "Statement", properties)
        delta.edge(id, "SUBJECT", statement.subject, self.opened)
        if statement.object:
            delta.edge(id, "OBJECT", statement.object, self.opened)
        delta.edge(id, "STATED_BY", statement.source)
        if statement.observation:
            delta.edge(id, "FOUND_IN", statement.observation)
        self.workspace.added.append(entry or self.entry(statement))
        self.admit(id)

    def reinstate(self, stored: StoredStatement) -> None:
        self.workspace.added.append(self.entry(stored.statement))
        self.workspace.returning[stored.statement.id] = stored.claim
        self.admit(stored.statement.id)

    def admit(self, id: str) -> None:
        """Notes that a statement or observation becomes live."""
        self.admitted.append(id)
        self.altered = True

    def withdraw(self, stored: StoredStatement) -> None:
        if stored.evidence and stored.statement.id not in self.workspace.withdrawn:
            self.workspace.withdrawn[stored.statement.id] = stored.claim
            self.withdraw_node(stored.statement.id)

    def withdraw_node(self, id: str) -> None:
        self.withdrawn.append(id)
        self.altered = True

    def finish(self, outcome: Outcome) -> CommitView:
        """Plans, and leaves all that is to be stored in `delta`."""
        plan = self._plan() if self.altered else Plan()
        holders = {id: each.claim for id, each in self.loader.statements.items()} | self.holders | plan.placed
        claims = outcome.claims + [holders[id] for id in outcome.statements]
        self._warn_of_endings(plan, outcome)
        revision = self.revision if self.altered else self.revision - 1
        commit = CommitView(
            revision, self.time if self.altered or not self.head else self.head.recorded_at, self.operation,
            self.request.author, self.request.reason, list(self.warnings), claims, outcome.observations,
            len(plan.causes), outcome.import_id, outcome.reverts, revision,
        )  # fmt: skip
        if self.altered:
            Storing(self.space, self.revision, self.time, self.workspace, self.loader, self.delta).store(
                plan, self.reworded
            )
            self._store_commit(commit, plan)
            if outcome.corrects:
                self.delta.edge(claims[0], "CORRECTS", outcome.corrects, self.opened)
        return commit

    def read_around(self, entries: Iterable[Entry]) -> None:
        """Reads the claims near these statements, which is nearly always all that the plan will ask for."""
        workspace = self.workspace
        workspace.wants = Wants(claims={*workspace.withdrawn.values(), *workspace.returning.values()})
        for triple, mark, _ in entries:
            standing = workspace.rivalry[triple]
            home = set() if standing.property.append_only else {standing.home}
            lines = home | standing.rivals | standing.dependencies | standing.dependents
            workspace.need(lines, mark.start, mark.start)
        self.loader.read(workspace.wants)

    def _plan(self) -> Plan:
        while not (plan := make_plan(self.workspace, lambda: self.ids.new(Kind.CLAIM))):
            self.loader.read(self.workspace.wants)
        return plan

    def _warn_of_endings(self, plan: Plan, outcome: Outcome) -> None:
        endings = {entry.mark.id: entry for entry in self.workspace.added} if plan.idle_endings else {}
        for ending in map(endings.__getitem__, plan.idle_endings):
            self.warn(
                f"The ending of {ending.wording.predicate} at {rfc3339(ending.mark.start)} ended nothing: no statement "
                f"was open then. It is kept as evidence for {plan.placed[ending.mark.id]}. "
                "To move an end later, use correct."
            )
        if (ended := plan.placed.get(outcome.ending or "")) and ended not in outcome.claims and not plan.idle_endings:
            self.warn(f"That claim was already over, so this ended {ended}, a later claim of the same triple.")

    def _store_commit(self, commit: CommitView, plan: Plan) -> None:
        delta, changed = self.delta, sorted(plan.causes)
        causes = [plan.causes[id] for id in changed]
        delta.update_node("space", {"revision": self.revision})
        lists = {
            "claims": commit.claims,
            "observations": commit.observations,
            "admitted": self.admitted,
            "withdrawn": self.withdrawn,
            "changed": changed,
            "causes": [f"{why} {by}" if by else why.value for why, by in causes],
            "joined": [join.claim for join in plan.joins],
            "reverts": commit.reverts,
        }
        node = delta.node(None, "Commit", {
            "space": self.space,
            "revision": self.revision,
            "recordedAt": self.time,
            "ontology": self.ontology_id,
            "operation": self.operation.name,
            "author": commit.author,
            "import": commit.import_id,
            **{name: items or None for name, items in lists.items()},
        })  # fmt: skip
        if commit.reason or commit.warnings:
            note = {"space": self.space, "reason": commit.reason, "warnings": commit.warnings or None}
            delta.edge(node, "HAS_NOTE", delta.node(None, "Note", note))
        for key in self.key_nodes:
            delta.edge(key, "KEYED_IN", node)
        for id in self.withdrawn:
            delta.edge(id, "WITHDRAWN_IN", node, self.opened)
