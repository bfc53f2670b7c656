"""The types Entity, Claim, Explanation and Commit, in that order, with the loaders of their relations.

They share a module because each leads to the next: an entity has claims, a claim has an explanation, whose events
have commits, which have claims.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Annotated, TypeVar

import strawberry

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.core.time import Period
from doxa.core.values import datatype_of
from doxa.queries import claim_text
from doxa.queries.belief import canon, lineage, strength
from doxa.queries.claims import details
from doxa.queries.claims.details import claims_by_id
from doxa.queries.claims.pages import Page
from doxa.queries.entities.lookup import Identity, identities
from doxa.queries.log import commits
from doxa.queries.log.commits import CommitView, changed_ids, commits_at
from doxa.queries.log.effects import Effect as EffectView
from doxa.queries.log.effects import effects
from doxa.queries.questions.entity_claims import EntityQuestion, entity_pages
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import observations_by_id
from doxa.queries.views import ClaimView, EntityView
from doxa.resolvers.batch import Batch, across, across_optional
from doxa.resolvers.context import Context
from doxa.resolvers.types.erasure import Erasure, erasure_of
from doxa.resolvers.types.evidence import Evidence, evidence_of, observations_of
from doxa.schema.belief import Belief, Comment, RuleCheck, Voice
from doxa.schema.enums import ChangeKind, Direction, EffectKind, Operation, Order, Side, Status, Why
from doxa.schema.fields import field
from doxa.schema.plain import Interval, Observation, PageInfo, RefusedRow, moment
from doxa.schema.read_inputs import DIRECTION, STANDS_AT, ClaimFilter, When, filter_of
from doxa.schema.scalars import JSON, Moment

T = TypeVar("T")
R = TypeVar("R")
Claims = Batch[ClaimView]
Commits = Batch[CommitView]
Sharing = Annotated[Side, strawberry.argument(description="The end that the two claims have in common.")]


class EntityLoader:
    """Makes the entities of one level of an answer, and loads the names or claims of all when the first is asked."""

    def __init__(self, context: Context, snapshot: Snapshot) -> None:
        self.context, self._snapshot = context, snapshot
        self._waiting: list[str] = []
        self._loaded: dict[str, Identity] = {}
        self._made: list[str] = []
        self._claims: dict[EntityQuestion, list[ClaimConnection] | DoxaError] = {}

    def one(self, view: EntityView) -> "Entity":
        self._waiting.append(view.id)
        self._made.append(view.id)
        return Entity(id=strawberry.ID(view.id), name=view.name, entity_loader=self, index=len(self._made) - 1)

    def many(self, views: Iterable[EntityView]) -> list["Entity"]:
        found = [self.one(view) for view in views]
        self.context.spend(len(found))
        return found

    def identity(self, id: str) -> Identity:
        if id not in self._loaded:
            self._loaded |= identities(self._snapshot, self._waiting)
            self._waiting = []
        found = self._loaded.setdefault(id, Identity([], [], []))  # only the ontology may know of it
        self.context.spend(0, sum(map(len, (*found.aliases, *found.keys))))
        return found

    def claims(self, index: int, asked: EntityQuestion) -> "ClaimConnection":
        """An entity that comes several times has its claims made each time, so that all count against the bounds."""
        loaded = self._claims.setdefault(asked, [])
        if isinstance(loaded, DoxaError):
            raise loaded
        if index >= len(loaded):
            ids = self._made[len(loaded) :]
            try:
                pages = entity_pages(self._snapshot, set(ids), asked)
                self.context.check(sum(len(pages[id].claims) for id in ids))
                loaded += connections_of(self.context, [pages[id] for id in ids], asked.after is not None)
            except DoxaError as error:
                self._claims[asked] = error
                raise
        return loaded[index]


@strawberry.type
class Entity:
    id: strawberry.ID = strawberry.field(description="Works wherever its name does, also after a merge.")
    name: str = strawberry.field(description="As it was first spelt, or renamed.")
    entity_loader: strawberry.Private[EntityLoader]
    index: strawberry.Private[int]

    @field("Its other names. Each works wherever its name does.")
    def aliases(self) -> list[str]:
        return self.entity_loader.identity(self.id).aliases

    @field("Your own ids for it.")
    def keys(self) -> list[str]:
        return self.entity_loader.identity(self.id).keys

    @field("Those that have been merged into it, each under its own id and name.")
    def merged(self) -> list["Entity"]:
        return self.entity_loader.many(self.entity_loader.identity(self.id).merged)

    @field("The claims that have it at one end. Like those of the space, they hold now unless `when` is given.")
    def claims(
        self,
        where: ClaimFilter | None = None,
        when: When | None = None,
        direction: Annotated[Direction, strawberry.argument(description=DIRECTION)] = Direction.OUT,
        first: int = 100,
        after: str | None = None,
        order: Order = Order.OLDEST_FIRST,
    ) -> "ClaimConnection":
        time = when.checked() if when else None
        asked = EntityQuestion(filter_of(where), time, STANDS_AT[direction], order, first, after)
        return self.entity_loader.claims(self.index, asked)


@strawberry.type(description="What is believed: one triple over one unbroken period, derived from statements.")
class Claim:
    id: strawberry.ID = strawberry.field(description="Shared by all its versions and by both its readings.")
    view_id: strawberry.ID = strawberry.field(description="Differs for each version and reading. Key a cache on it.")
    subject: Entity
    predicate: str
    object: Entity | None
    value: JSON | None = strawberry.field(description="A string, number or boolean. A date is a string, as written.")
    datatype: str | None = strawberry.field(
        description="Of the value: a name such as `xsd:date`, or an IRI. Null for an object or text in a language."
    )
    language: str | None = strawberry.field(description="Of the value: a tag such as `de`.")
    context: str | None
    valid_from: Moment | None = strawberry.field(description="Null if it is timeless, or only its end is known.")
    valid_until: Moment | None = strawberry.field(description="The first instant at which it no longer holds.")
    recorded_at: Moment = strawberry.field(description="When this version was recorded.")
    revision: int = strawberry.field(description="The commit that recorded this version.")
    status: Status
    negated: bool = strawberry.field(description="A denial: its sources say that this is not so.")
    batch: strawberry.Private[Claims]
    index: strawberry.Private[int]

    @field("In one line of text.")
    def summary(self) -> str:
        return claim_text.summary(self.batch.items[self.index])

    @field("From 0 to 1: how strongly it is believed, given its sources, supporters, rebutters and rivals.")
    def strength(self) -> float:
        return self.load(strength.beliefs).strength

    @field("From 0 to 1: the weaker of the cases for and against it, so high only when both are strong.")
    def tension(self) -> float:
        return self.load(strength.beliefs).tension

    @field("Each rule of canonization, with its required and actual value.")
    def rules(self) -> list[RuleCheck]:
        return [RuleCheck.of(check) for check in self.load(canon.rule_checks)]

    @field("Why it is believed as it is, and how that came about.")
    def explain(self) -> "Explanation":
        return Explanation(claim=self)

    @field("The rival that starts just when it ends, which may lie in the future.")
    def superseded_by(self) -> "Claim | None":
        return self._load_claim("successor", details.successors)

    @field("The claim that `correct` put in its place.")
    def corrected_by(self) -> "Claim | None":
        return self._load_claim("correctedBy", partial(details.corrections, replaced=False))

    @field("The claim that `correct` retracted in its favour.")
    def corrects(self) -> "Claim | None":
        return self._load_claim("corrects", partial(details.corrections, replaced=True))

    @field("The last claim to start before it, of the same predicate and context; of several, the longest.")
    def previous(self, sharing: Sharing = Side.SUBJECT) -> "Claim | None":
        return self._neighbour(False, sharing)

    @field("The first claim to start after it, of the same predicate and context; of several, the shortest.")
    def next(self, sharing: Sharing = Side.SUBJECT) -> "Claim | None":
        return self._neighbour(True, sharing)

    @field("The rivals that overlap it.")
    def conflicts(self, first: int = 100, skip: int = 0) -> list["Conflict"]:
        return self.batch.load(("conflicts", first, skip), partial(_conflicts, first=first, skip=skip))[self.index]

    @strawberry.field
    def conflict_count(self) -> int:
        return self.load(details.conflict_counts)

    @field("Oldest first.")
    def evidence(self, first: int = 100, skip: int = 0) -> list[Evidence]:
        def load(batch: Claims) -> list[list[Evidence]]:
            found = details.evidence(batch.snapshot, batch.items, first, skip)
            return across(found, partial(evidence_of, batch.context, batch.snapshot))

        return self.batch.load(("evidence", first, skip), load)[self.index]

    @strawberry.field
    def evidence_count(self) -> int:
        return self.load(details.evidence_counts)

    @field("The claims that an inferred claim follows from; else empty.")
    def premises(self) -> list["Claim"]:
        return self.load_claims("premises", lambda _, claims: [claim.premises for claim in claims])

    @field("Its versions up to the snapshot, oldest first, each as it stood last.")
    def history(self, first: int = 100, skip: int = 0) -> list["Claim"]:
        return self.load_claims(("history", first, skip), partial(details.histories, first=first, skip=skip))

    @strawberry.field
    def version_count(self) -> int:
        return self.load(details.version_counts)

    def _neighbour(self, later: bool, sharing: Side) -> "Claim | None":
        return self._load_claim(
            (later, sharing), partial(details.neighbours, later=later, of_object=sharing is Side.OBJECT)
        )

    def load(self, read: Callable[[Snapshot, details.Claims], Sequence[T]]) -> T:
        """Runs `read` once for all the claims of this level of the answer, and gives this claim's result."""
        return self.batch.load(read, lambda batch: read(batch.snapshot, batch.items))[self.index]

    def _load_claim(
        self, key: Hashable, read: Callable[[Snapshot, details.Claims], Sequence[ClaimView | None]]
    ) -> "Claim | None":
        def load(batch: Claims) -> list[Claim | None]:
            return across_optional(read(batch.snapshot, batch.items), partial(claims_of, batch.context, batch.snapshot))

        return self.batch.load(key, load)[self.index]

    def load_claims(
        self, key: Hashable, read: Callable[[Snapshot, details.Claims], Sequence[details.Claims]]
    ) -> list["Claim"]:
        def load(batch: Claims) -> list[list[Claim]]:
            return across(read(batch.snapshot, batch.items), partial(claims_of, batch.context, batch.snapshot))

        return self.batch.load(key, load)[self.index]


@strawberry.type
class Conflict:
    claim: Claim
    during: Interval


def _conflicts(batch: Claims, first: int, skip: int) -> list[list[Conflict]]:
    def convert(overlaps: list[tuple[ClaimView, Period]]) -> list[Conflict]:
        rivals = claims_of(batch.context, batch.snapshot, [view for view, _ in overlaps])
        periods = [Interval.of(shared) for _, shared in overlaps]
        return [Conflict(claim=rival, during=period) for rival, period in zip(rivals, periods, strict=True)]

    return across(details.conflicts(batch.snapshot, batch.items, first, skip), convert)


def claims_of(context: Context, snapshot: Snapshot, views: Sequence[ClaimView]) -> list[Claim]:
    batch = Batch(context, snapshot, views)
    subjects, objects = EntityLoader(context, snapshot), EntityLoader(context, snapshot)
    return [_claim(view, batch, index, subjects, objects) for index, view in enumerate(views)]


def _claim(view: ClaimView, batch: Claims, index: int, subjects: EntityLoader, objects: EntityLoader) -> Claim:
    subject, object = view.ends()
    reading = ("b" if view.backwards else "f") + ("" if view.predicate == view.property else f".{view.predicate}")
    return Claim(
        id=strawberry.ID(view.id),
        view_id=strawberry.ID(f"{view.id}.{view.number}.{reading}"),
        subject=subjects.one(subject),
        predicate=view.predicate,
        object=objects.one(object) if object else None,
        value=None if view.value is None else JSON(view.value),
        datatype=None if view.value is None else datatype_of(view.value, view.value_type),
        language=view.value_type.language,
        context=view.context,
        valid_from=moment(view.start()),
        valid_until=moment(view.period.end),
        recorded_at=Moment(view.recorded_at),
        revision=view.revision,
        status=view.status,
        negated=view.negated,
        batch=batch,
        index=index,
    )


@strawberry.type
class ClaimEdge:
    node: Claim
    page: strawberry.Private[Page]
    view: strawberry.Private[ClaimView]

    @strawberry.field
    def cursor(self) -> str:
        return self.page.cursor(self.view)

    @field("When the whole filter holds of the claim, also outside `when`. Empty if only the claim's end is known.")
    def periods(self) -> list[Interval]:
        self.node.batch.context.spend(len(self.view.periods()[1:]))
        return list(map(Interval.of, self.view.periods()))


@strawberry.type
class ClaimConnection:
    nodes: list[Claim]
    truncated: bool = strawberry.field(description="A bound cut inference short, so later pages may lack claims too.")
    page: strawberry.Private[Page]
    continued: strawberry.Private[bool]

    @strawberry.field
    def edges(self) -> list[ClaimEdge]:
        pairs = zip(self.page.claims, self.nodes, strict=True)
        return [ClaimEdge(node=node, page=self.page, view=view) for view, node in pairs]

    @strawberry.field
    def page_info(self) -> PageInfo:
        claims = self.page.claims
        start, end = (self.page.cursor(claims[0]), self.page.cursor(claims[-1])) if claims else (None, None)
        return PageInfo(
            has_next_page=self.page.has_more(), has_previous_page=self.continued, start_cursor=start, end_cursor=end
        )

    @field("Over all pages.")
    def total_count(self) -> int:
        return self.page.count()


def connections_of(context: Context, pages: Sequence[Page], continued: bool) -> list[ClaimConnection]:
    """The pages are of one snapshot, and their claims become one batch."""
    nodes = across([page.claims for page in pages], partial(claims_of, context, pages[0].snapshot))
    return [
        ClaimConnection(nodes=own, truncated=page.truncated, page=page, continued=continued)
        for page, own in zip(pages, nodes, strict=True)
    ]


@strawberry.type(description="A support or rebuttal edge. Exactly one of claim and observation is set.")
class Influence:
    id: strawberry.ID = strawberry.field(description="For `withdraw(target: {edge: ...})`.")
    claim: Claim | None
    observation: Observation | None
    weight: float
    contribution: float = strawberry.field(
        description="Its weight times the strength of what it comes from. 0 if that is not believed or counts already."
    )
    circular: bool = strawberry.field(description="It lies on a cycle, so it acts without the support in that cycle.")
    author: str
    reason: str | None
    revision: int


@strawberry.type(description="One commit's change to a claim.")
class ClaimEvent:
    claim: Claim = strawberry.field(description="As it stood just after.")
    status: Status
    status_changed: bool
    cause: Why
    by: Claim | None = strawberry.field(description="The claim behind it, such as the rival or the dependency.")
    source: str | None = strawberry.field(description="The source behind it.")
    reason: str = strawberry.field(description="The cause in words, and what any new status rests on.")
    commit: "Commit"


@strawberry.type(description="Why a claim is believed as it is. Its rivals are in `claim { conflicts }`.")
class Explanation:
    claim: Claim

    @strawberry.field
    def belief(self) -> Belief:
        return Belief.of(self.claim.load(strength.beliefs))

    @field("Oldest first.")
    def evidence(self, first: int = 100, skip: int = 0) -> list[Evidence]:
        return Claim.evidence(self.claim, first, skip)

    @field("The weightiest first.")
    def sources(self, first: int = 100, skip: int = 0) -> list[Voice]:
        return source_weights_of(self.claim, first, skip)

    @field("Those that add most first.")
    def supporters(self, first: int = 100, skip: int = 0) -> list[Influence]:
        return self._load_list(
            (False, first, skip), partial(strength.influences, rebuts=False, first=first, skip=skip), _influences
        )

    @field("Those that take most first.")
    def rebutters(self, first: int = 100, skip: int = 0) -> list[Influence]:
        return self._load_list(
            (True, first, skip), partial(strength.influences, rebuts=True, first=first, skip=skip), _influences
        )

    @field("The rivals that end just when it starts.")
    def supersedes(self, first: int = 100, skip: int = 0) -> list[Claim]:
        return self.claim.load_claims(
            ("supersedes", first, skip), partial(lineage.predecessors, first=first, skip=skip)
        )

    @field("The rival that starts just when it ends.")
    def superseded_by(self) -> Claim | None:
        return Claim.superseded_by(self.claim)

    @strawberry.field
    def corrects(self) -> Claim | None:
        return Claim.corrects(self.claim)

    @strawberry.field
    def corrected_by(self) -> Claim | None:
        return Claim.corrected_by(self.claim)

    @field("Each new version, and each change of strength since it first had a rival or an edge. Oldest first.")
    def changes(self, first: int = 100, skip: int = 0) -> list[ClaimEvent]:
        read = partial(lineage.events, status_only=False, first=first, skip=skip)
        return self._load_list(("changes", first, skip), read, _events)

    @field("Each status that it has had, oldest first.")
    def status_history(self, first: int = 100, skip: int = 0) -> list[ClaimEvent]:
        read = partial(lineage.events, status_only=True, first=first, skip=skip)
        return self._load_list(("statuses", first, skip), read, _events)

    @strawberry.field
    def rules(self) -> list[RuleCheck]:
        return Claim.rules(self.claim)

    @field("Oldest first.")
    def comments(self, first: int = 100, skip: int = 0) -> list[Comment]:
        return self._load_list(("comments", first, skip), partial(lineage.comments, first=first, skip=skip), _comments)

    def _load_list(
        self, key: Hashable, read: Callable[..., Sequence[Sequence[T]]], convert: Callable[[Claims, list[T]], list[R]]
    ) -> list[R]:
        def load(batch: Claims) -> list[list[R]]:
            return across(read(batch.snapshot, batch.items), partial(convert, batch))

        return self.claim.batch.load(key, load)[self.claim.index]


def source_weights_of(claim: Claim, first: int, skip: int) -> list[Voice]:
    limits.check_page(first, skip)
    page = claim.load(strength.source_weights)[skip:][:first]
    claim.batch.context.spend(len(page))
    return [Voice.of(each) for each in page]


def _influences(batch: Claims, found: list[strength.Influence]) -> list[Influence]:
    context, snapshot = batch.context, batch.snapshot
    context.spend(len(found), sum(len(each.reason or "") for each in found))
    claims = across_optional([each.claim for each in found], partial(claims_of, context, snapshot))
    texts = observations_by_id(snapshot, [each.observation for each in found])
    observations = across_optional(texts, partial(observations_of, context))
    return [
        Influence(**{**each._asdict(), "claim": claim, "observation": observation})
        for each, claim, observation in zip(found, claims, observations, strict=True)
    ]


def _events(batch: Claims, found: list[lineage.Event]) -> list[ClaimEvent]:
    context, snapshot = batch.context, batch.snapshot
    claims = claims_of(context, snapshot, [each.claim for each in found])
    culprits = across_optional([each.by for each in found], partial(claims_of, context, snapshot))
    made_by = commits_of(context, snapshot, commits_at(snapshot, [each.claim.as_of for each in found]))
    return [
        ClaimEvent(
            claim=claim, status=claim.status, status_changed=each.status_changed, cause=each.cause.why, by=by,
            source=each.source, reason=each.reason, commit=commit,
        )
        for each, claim, by, commit in zip(found, claims, culprits, made_by, strict=True)
    ]  # fmt: skip


def _comments(batch: Claims, found: list[lineage.CommentView]) -> list[Comment]:
    batch.context.spend(len(found), sum(len(each.text) for each in found))
    return [Comment.of(each) for each in found]


@strawberry.type
class Change:
    id: strawberry.ID
    kind: ChangeKind
    before: Claim | None = strawberry.field(description="Null if it did not exist yet.")
    after: Claim | None = strawberry.field(description="For JOINED, the claim that it is now part of.")


def changes_of(context: Context, snapshot: Snapshot, found: Sequence[commits.Change]) -> list[Change]:
    convert = partial(claims_of, context, snapshot)
    befores = across_optional([each.before for each in found], convert)
    afters = across_optional([each.after for each in found], convert)
    return [
        Change(id=strawberry.ID(each.id), kind=each.kind, before=before, after=after)
        for each, before, after in zip(found, befores, afters, strict=True)
    ]


@strawberry.type
class Effect:
    kind: EffectKind
    count: int
    examples: list[Change]


@strawberry.type(description="One atomic write. Its claims read as they stood just after it.")
class Commit:
    revision: int = strawberry.field(description="A dry run, or a write that changes nothing, gives the current one.")
    altered: bool = strawberry.field(description="False for a write that changes nothing, and so makes no commit.")
    recorded_at: Moment
    operation: Operation
    author: str = strawberry.field(description="The name of the API key, or `local`.")
    agent: str = strawberry.field(description="What the writer called itself, else its author.")
    reason: str | None
    changed_count: int
    warnings: list[str]
    import_id: strawberry.ID | None
    reverts: list[int] = strawberry.field(description="The revisions that it undoes.")
    made_id: strawberry.ID | None = strawberry.field(
        description="The edge, comment or review item that it made, or the entity that it named, merged into or parted."
    )
    hash: str | None = strawberry.field(description="Of the log up to and including it. Null for a dry run.")
    erasure: Erasure | None = strawberry.field(description="The receipt, if it erased anything.")
    batch: strawberry.Private[Commits]
    index: strawberry.Private[int]

    @field(
        "From record: one for each ClaimInput, in order, the observations' claims last; then any that were extracted. "
        "From correct: the replacement. From a conflict: both sides. Else the claim that was named."
    )
    def claims(self) -> list[Claim]:
        def load(batch: Commits) -> list[list[Claim]]:
            return _claims_of_commits(batch, [each.claims for each in batch.items])

        return self.batch.load("claims", load)[self.index]

    @strawberry.field
    def observations(self) -> list[Observation]:
        return self.batch.load("observations", _observations_of_commits)[self.index]

    @field("Every claim that it created or altered, also as a side effect, or only in evidence or strength.")
    def changed(self, first: int = 1000, skip: int = 0) -> list[Claim]:
        def load(batch: Commits) -> list[list[Claim]]:
            return _claims_of_commits(batch, changed_ids(batch.snapshot, batch.items, first, skip))

        return self.batch.load(("changed", first, skip), load)[self.index]

    @field("How many claims it ended, merged, made disputed and so on, with examples. With dryRun, a preview.")
    def effects(self, examples: int = 3) -> list[Effect]:
        return self.batch.load(("effects", examples), partial(_effects_of_commits, examples=examples))[self.index]


@strawberry.type
class ImportedBatch:
    commit: Commit
    added: int = strawberry.field(description="The rows that became statements or observations.")
    known: int = strawberry.field(description="The rows that the space already had.")
    stale: int = strawberry.field(description="The observations in `removed` that became stale.")
    refused: list[RefusedRow]


def _claims_of_commits(batch: Commits, ids: Sequence[Sequence[str]]) -> list[list[Claim]]:
    wanted = [[(id, commit.as_of) for id in own] for commit, own in zip(batch.items, ids, strict=True)]
    batch.context.check(sum(map(len, wanted)))
    found = across(wanted, partial(claims_by_id, batch.snapshot))
    return across([list(filter(None, views)) for views in found], partial(claims_of, batch.context, batch.snapshot))


def _effects_of_commits(batch: Commits, examples: int) -> list[list[Effect]]:
    """The events of many claims often share one commit, which is read once."""
    found: dict[int, list[EffectView]] = {}
    shown = 0
    for commit in batch.items:
        if commit.as_of not in found:
            found[commit.as_of] = effects(batch.snapshot, commit, examples)
        shown += sum(len(each.examples) for each in found[commit.as_of])
        batch.context.check(shown)

    def convert(kinds: list[EffectView]) -> list[Effect]:
        changes = across([each.examples for each in kinds], partial(changes_of, batch.context, batch.snapshot))
        return [
            Effect(kind=each.kind, count=each.claims, examples=own) for each, own in zip(kinds, changes, strict=True)
        ]

    return across([found[commit.as_of] for commit in batch.items], convert)


def _observations_of_commits(batch: Commits) -> list[list[Observation]]:
    wanted = [each.observations for each in batch.items]
    batch.context.check(sum(map(len, wanted)))
    found = across(wanted, partial(observations_by_id, batch.snapshot))
    return across([list(filter(None, views)) for views in found], partial(observations_of, batch.context))


def commits_of(context: Context, snapshot: Snapshot, views: Sequence[CommitView]) -> list[Commit]:
    batch = Batch(context, snapshot, views)
    return [
        Commit(
            revision=view.revision,
            altered=view.altered,
            recorded_at=Moment(view.recorded_at),
            operation=view.operation,
            author=view.author,
            agent=view.agent or view.author,
            reason=view.reason,
            changed_count=view.changed_count,
            warnings=view.warnings,
            import_id=strawberry.ID(view.import_id) if view.import_id else None,
            reverts=view.reverts,
            made_id=strawberry.ID(view.made) if view.made else None,
            hash=view.hash,
            erasure=erasure_of(snapshot, view, None) if view.erased else None,
            batch=batch,
            index=index,
        )
        for index, view in enumerate(views)
    ]
