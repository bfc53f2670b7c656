"""One write to one space: lock its head, change the set of live statements, plan, commit."""

import secrets
from collections.abc import Callable, Iterable
from enum import StrEnum

from doxa.core.access import Scope
from doxa.core.belief.trust import UNRATED, Trust
from doxa.core.errors import WAITS_FOR_REVIEW, bad_input, conflict, not_found, shown
from doxa.core.ids import Ids, Kind
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.plan import Plan
from doxa.core.planner.stages import Planner
from doxa.core.planner.workspace import Wants, Workspace
from doxa.core.properties import Ontology, Predicate, Role
from doxa.core.text import fold, fold_predicate
from doxa.core.time import BEGINNING, FOREVER, rfc3339
from doxa.core.timeline.rivalry import Rivalry, TimelineKey
from doxa.core.timeline.statements import Entry, Hold, Statement, read_statement
from doxa.ingest.commit import loader
from doxa.ingest.commit.belief_graph import BeliefGraph
from doxa.ingest.commit.builtin_ontology import store_builtin
from doxa.ingest.commit.commit_record import CommitRecord
from doxa.ingest.commit.entities import Entities
from doxa.ingest.commit.loader import Loader, index_keys
from doxa.ingest.commit.passages import Passages
from doxa.ingest.commit.plan_storage import PlanStorage, store_ends
from doxa.ingest.commit.prefetch import guess_timelines
from doxa.ingest.commit.records import Key, StoredStatement, statement_properties
from doxa.ingest.commit.request import Change, NeedsReview, Outcome, Request
from doxa.ingest.commit.terms import Lookup, Terms
from doxa.ingest.files import cypher
from doxa.queries.belief.canon import rule_checks
from doxa.queries.claim_text import HOLDS
from doxa.queries.claims.details import known_claims
from doxa.queries.log.commits import CommitView, Operation
from doxa.queries.snapshot import Head, Snapshot, clock, head_of, stored_ontology
from doxa.store.database import Row
from doxa.store.delta import Delta

_CREATING = (
    Operation.CREATE_SPACE, Operation.RECORD, Operation.IMPORT, Operation.PUT_ONTOLOGY, Operation.SET_TRUST,
    Operation.RECORD_ATTEMPT, Operation.COPY_CLAIMS, Operation.DECLARE_PREDICATE,
)  # fmt: skip


class Feature(StrEnum):
    """What a space has ever had. Writes to a space without it skip the reads that it needs."""

    DENIALS = "denials"
    QUARANTINE = "quarantine"
    TRUST = "trust"
    EDGES = "links"
    TIERS = "tiers"
    TUNINGS = "tunings"
    SUMMARIES = "summaries"


class Write:
    def __init__(self, request: Request, operation: Operation, lookup: Lookup, ticks: int = 0) -> None:
        """Takes the lock. `ticks` leaves room for that many instants between the last commit and this one."""
        self.request, self.operation, self.connection, self.space = (
            request,
            operation,
            request.connection,
            request.space,
        )
        self.asked = lookup.claims
        guess = guess_timelines(self.connection, self.space, lookup.claims)
        timelines = index_keys(self.space, guess.rivalry, guess.timelines) if guess.rivalry else []
        if self.connection.caller.scope is not Scope.ADMIN:
            lookup.sources.add(fold(request.author))
        locked = self.connection.run(
            cypher("lock"),
            space=self.space,
            reply=request.reply_hash,
            author=request.author,
            timelines=timelines,
            limit=loader.FIRST_READ,
            **lookup.parameters(),
        )[0]
        head, terms, self._sizes, self.replies = locked["head"], locked["terms"], locked["sizes"], locked["replies"]
        if hidden := locked["hidden"]:
            raise conflict(f"Space {shown(self.space)} is being {hidden}. Wait, or if that was cut short, drop it.")
        if locked["revision"] and not head:
            raise conflict(
                f"Commit {locked['revision']} of the space {shown(self.space)} is missing, so nothing can follow it. "
                "Run `doxa verify`, and restore the space from a backup."
            )
        self.head = head_of(head) if head else None
        self.incarnation: str = locked["incarnation"] or ""
        self._previous: str | None = head["hash"] if head else None
        """The hash of the last commit."""
        if not self.head and operation not in _CREATING:
            raise not_found(f"There is no space {shown(self.space)}. Check the name.", missing="space")
        self.revision = self.head.revision + 1 if self.head else 1
        self.time = max(clock(), self.head.recorded_at + ticks + 1) if self.head else clock()
        self.ids = Ids(self.revision, secrets.randbits(40))
        self.delta = Delta(self.connection, self.space, self.revision)
        self.delta.handles["space"] = locked["handle"]
        self.log = CommitRecord()
        self.warn = self.log.warn
        self.entities = Entities(self.space, self.ids, self.delta, self.warn, terms[0])
        self.terms = Terms(self.space, self.revision, self.ids, self.delta, terms[1:])
        self.keys: dict[str, Row] = {row[0]: row[1:] for row in locked["keys"]}
        self.ontology_id = self.head.ontology if self.head else store_builtin(self.connection)
        self.features: set[str] = set(locked["features"] or ())
        self._stored_features = set(self.features)
        denials = Feature.DENIALS in self.features
        right = guess.rivalry and (guess.ontology, guess.rivalry.denials) == (self.ontology_id, denials)
        guessed = guess.rivalry if right else None
        rivalry = guessed or Rivalry(stored_ontology(self.connection, self.space, self.ontology_id), denials)
        self.workspace = Workspace(rivalry, labels=self.entities.labels)
        self.entities.read_namesakes(self.before, lookup.entities)
        self.beliefs = self.workspace.beliefs
        self.beliefs.trusts = self.terms.trusts
        self.loader = Loader(
            self.connection, self.space, self.workspace, self.terms, self.entities, self.delta, self.entry
        )
        if guessed:
            self.loader.keep_timelines(guess.timelines, locked["claims"], loader.FIRST_READ)
        self.belief_graph = BeliefGraph(
            self.connection, self.space, self.revision, self.beliefs, self.loader, self.delta
        )
        self.passages = Passages(self.space, self.delta)
        self.opened = self.delta.opened
        self.altered = False
        """Whether this write makes a revision."""
        self.reviewed = False
        """A reviewer has decided on it, so nothing in it is held back."""
        self.change: Change | None = None
        """Set by an operation that waits for review as a whole, instead of statement by statement."""
        self.reworded: dict[str, Entry] = {}
        """Retracted claims that the write may give another predicate, direction or entity."""
        self.repointed: dict[str, Statement] = {}
        """Stored statements that are to be about other entities. Their edges change only after the last read."""
        self.afterwards: Callable[[CommitView, Plan], CommitView] | None = None
        """For an erasure, which goes on from the graph as the plan leaves it."""
        self.holders: dict[str, str] = {}
        """The claims of earlier statements that are among this write's results."""

    @property
    def ontology(self) -> Ontology:
        return self.workspace.rivalry.ontology

    @property
    def naming(self) -> bool:
        return bool(self.head and self.head.naming) or self.entities.named

    def snapshot(self, revision: int) -> Snapshot:
        return Snapshot(
            self.connection, self.space, revision, self.time, self.ontology, self.naming, incarnation=self.incarnation
        )

    @property
    def before(self) -> Snapshot:
        return self.snapshot(self.revision - 1)

    def trust(self, source: str) -> Trust:
        if source not in self.beliefs.trusts:
            self.read(Wants(trusts={source}))
        return self.beliefs.trusts[source]

    def require_source(self, source: str) -> None:
        """A reviewer's decision carries out what was checked when it was asked for."""
        if not (self.reviewed or self.connection.caller.owns(source)):
            ids = map(self.terms.known_source, (source, self.request.author))
            self.connection.caller.require_source(source, *(self.trust(id) if id else UNRATED for id in ids))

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
        if statement.negated:
            self.features.add(Feature.DENIALS)
            self.workspace.rivalry.expect_denials()
        return read_statement(statement, self.predicate(statement.predicate, statement.object is None), self.ontology)

    def add(self, statement: Statement, entry: Entry | None = None, key: Key | None = None) -> None:
        """A statement is its own key's node, which spares an import a node and an edge for each row."""
        delta, id = self.delta, statement.id
        properties = statement_properties(self.space, self.revision, statement)
        ties = [statement.subject, statement.object, *statement.origins, statement.source, statement.observation]
        if key:
            delta.node(id, ["Statement", "Key"], properties | {"hash": key.hash, "content": key.content}, ties)
        else:
            delta.node(id, "Statement", properties, ties)
        store_ends(delta, statement)
        delta.edge(id, "STATED_BY", statement.source)
        if statement.observation:
            delta.edge(id, "FOUND_IN", statement.observation)
        self.workspace.added.append(entry or self.entry(statement))
        self.admit(id)

    def reinstate(self, stored: StoredStatement) -> None:
        self.workspace.added.append(self.entry(stored.statement))
        self.workspace.returning[stored.statement.id] = stored.claim
        self.admit(stored.statement.id)

    def move(self, stored: StoredStatement, hold: str | None, by: str | None = None) -> None:
        """Into quarantine, or with no `hold`, out of it."""
        cause = Cause(Why.QUARANTINED, hold) if hold else Cause(Why.RELEASED, by)
        self.workspace.move(self.entry(stored.statement).held(hold), stored.claim, cause)
        (self.log.quarantined if hold else self.log.released).append(stored.statement.id)
        self.altered = True

    def admit(self, id: str) -> None:
        """Notes that a statement, observation or remark now stands."""
        self.log.admitted.append(id)
        self.altered = True

    def withdraw(self, stored: StoredStatement) -> None:
        if stored.evidence and stored.statement.id not in self.workspace.withdrawn:
            self.workspace.withdrawn[stored.statement.id] = stored.claim
            self.withdraw_node(stored.statement.id)

    def touch(self, entity: str) -> None:
        self.log.entities.append(entity)
        self.altered = True

    def withdraw_node(self, id: str) -> None:
        self.log.withdrawn.append(id)
        self.altered = True

    def finish(self, outcome: Outcome) -> CommitView:
        """Plans, and leaves all that is to be stored in `delta`."""
        self.altered |= bool(self.delta.seals.made)
        self.log.entities += self.entities.aliased
        plan = self._plan() if self.altered else Plan()
        holders = {id: each.claim for id, each in self.loader.statements.items()} | self.holders | plan.placed
        claims = outcome.claims + [holders[id] for id in outcome.statements]
        self._warn_of_endings(plan, outcome)
        revision = self.revision if self.altered else self.revision - 1
        commit = CommitView(
            revision, self.time if self.altered or not self.head else self.head.recorded_at, self.operation,
            self.request.author, self.request.reason, list(self.log.warnings), claims, outcome.observations,
            len(plan.causes), outcome.import_id, outcome.reverts, revision, outcome.made, self._previous,
            agent=self.request.agent, altered=self.altered,
        )  # fmt: skip
        if self.altered:
            PlanStorage(self.space, self.revision, self.time, self.workspace, self.loader, self.delta).store(
                plan, self.reworded, self.repointed
            )
            self._add_passages(plan)
            self.belief_graph.store_edges(plan.moved_edges)
            if outcome.corrects:
                self.delta.edge(claims[0], "CORRECTS", outcome.corrects, self.opened)
            if self.afterwards:
                self.delta.flush()
                commit = self.afterwards(commit, plan)
            commit = commit._replace(hash=self._store_head(commit, plan))
        return commit

    def read_around(self, entries: Iterable[Entry]) -> None:
        """Reads the claims near these statements, which is nearly always all that the plan will ask for."""
        workspace = self.workspace
        workspace.wants = Wants(claims={*workspace.withdrawn.values(), *workspace.returning.values()})
        for triple, timing, _ in entries:
            workspace.need(workspace.rivalry[triple].nearby(), timing.start, timing.start)
            if timing.hold or Feature.QUARANTINE in self.features:
                workspace.need({TimelineKey(*triple._replace(quarantined=True))}, BEGINNING, FOREVER)
        self.loader.read(workspace.wants)

    def read(self, wants: Wants) -> None:
        self.loader.read(wants)
        if wants.edges_of:
            self.belief_graph.read_edges(wants.edges_of)
        if wants.trusts:
            found = self.belief_graph.ratings(wants.trusts) if Feature.TRUST in self._stored_features else {}
            self.beliefs.trusts.update((id, found[id].trust if id in found else UNRATED) for id in wants.trusts)
        if wants.fitness:
            claims = list(known_claims(self.before, wants.fitness).values())
            checked = zip(claims, rule_checks(self.before, claims), strict=True)
            self.beliefs.fit.update(claim.id for claim, checks in checked if all(each.met for each in checks))

    def _plan(self) -> Plan:
        workspace, log = self.workspace, self.log
        if Feature.EDGES in self.features:
            standing = dict.fromkeys(log.withdrawn, False) | dict.fromkeys(log.admitted, True)
            if old := {
                id: up for id, up in standing.items() if id.startswith(Kind.OBSERVATION) and not self.ids.made(id)
            }:
                self.belief_graph.note_observations(old)
        held = any(entry.timing.hold for entry in workspace.added)
        planner = Planner(
            workspace,
            lambda: self.ids.new(Kind.CLAIM),
            guarded=not self.reviewed and not workspace.rederive,
            has_quarantine=held or Feature.QUARANTINE in self.features,
            own_source=self.terms.known_source(self.request.author),
        )
        plan = planner.run(self.read)
        self._refuse_unreviewed(planner)
        for id in planner.guarded_claims if self.reviewed else ():
            self.warn(f"This changes the canonical claim {id}.")
        log.released = [id for id in (*log.released, *planner.released) if id not in planner.holds]
        plan.causes = self.belief_graph.plain | plan.causes
        if plan.holds:
            self.features.add(Feature.QUARANTINE)
        for hold in sorted({hold for id, hold in plan.holds.items() if id in planner.holds or self.ids.made(id)}):
            self.warn(f"A statement went to quarantine, since {HOLDS[Hold(hold)]}. {WAITS_FOR_REVIEW}.")
        return plan

    def _refuse_unreviewed(self, planner: Planner) -> None:
        if self.change and (planner.holds or planner.blocked):
            hold = Hold.PROTECTED if planner.blocked else min(planner.holds.values())
            raise NeedsReview(self.change, planner.guarded_claims, HOLDS[hold])
        if planner.blocked:
            raise conflict(
                f"This would change {planner.blocked[0]}, a canonical claim of a protected property. "
                "Send its statements one at a time, or decanonize the claim first."
            )

    def _add_passages(self, plan: Plan) -> None:
        for id, claim in plan.claims.items():
            last = stored.last if (stored := self.loader.claims.get(id)) else None
            if not stored or (last and last.triple[:5] != claim.version.triple[:5]):
                self.passages.add_claim(id, claim.version, self.ontology, self.entities.names)

    def _store_head(self, commit: CommitView, plan: Plan) -> str:
        features = {"features": sorted(map(str, self.features))} if self.features != self._stored_features else {}
        sizes = {"passages": self._sizes[0] + self.passages.count, "terms": self._sizes[1] + self.passages.terms}
        self.delta.update_node("space", {"revision": self.revision, **sizes, **features})
        more = {
            "admitted": [edge.id for edge in self.beliefs.added_edges],
            "withdrawn": [edge.id for edge in self.beliefs.withdrawn_edges],
            "rated": self.belief_graph.rated,
            "held": sorted(plan.holds),
        }
        return self.log.store(
            self.delta,
            self.space,
            Head(self.revision, self.time, self.ontology_id, self.naming),
            commit,
            plan,
            more,
            self._previous,
        )

    def _warn_of_endings(self, plan: Plan, outcome: Outcome) -> None:
        endings = {entry.timing.id: entry for entry in self.workspace.added} if plan.idle_endings else {}
        for ending in map(endings.__getitem__, plan.idle_endings):
            self.warn(
                f"The ending of {ending.wording.predicate} at {rfc3339(ending.timing.start)} ended nothing: "
                f"no statement was open then. It is kept as evidence for {plan.placed[ending.timing.id]}. "
                "To move an end later, use amend."
            )
        if (ended := plan.placed.get(outcome.ending or "")) and ended not in outcome.claims and not plan.idle_endings:
            self.warn(f"That claim was already over, so this ended {ended}, a later claim of the same triple.")
