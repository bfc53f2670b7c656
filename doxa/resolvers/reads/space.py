"""The reads of one snapshot."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import strawberry
from strawberry.types.nodes import SelectedField, Selection

from doxa.core.errors import unavailable
from doxa.core.ids import Kind, is_id
from doxa.core.text import check_filled
from doxa.core.time import Time
from doxa.core.timeline import time_filters as times
from doxa.queries import filters
from doxa.queries.belief import canon, conflicts, review, sources
from doxa.queries.belief.position import position as find_position
from doxa.queries.claims import details, pairs, timelines, totals
from doxa.queries.claims.pages import claim_page
from doxa.queries.imported.reverted import reverted_imports
from doxa.queries.log import commits
from doxa.queries.traversal.paths import traverse
from doxa.queries.traversal.shortest_paths import shortest_paths
from doxa.resolvers.context import Info
from doxa.resolvers.reads.space_analytics import SpaceAnalytics
from doxa.resolvers.reads.space_consolidation import SpaceConsolidation
from doxa.resolvers.reads.space_entities import SpaceEntities
from doxa.resolvers.reads.space_imports import SpaceImports
from doxa.resolvers.reads.space_ontology import SpaceOntology
from doxa.resolvers.reads.space_recall import SpaceRecall
from doxa.resolvers.reads.space_snapshots import SpaceSnapshots
from doxa.resolvers.reads.space_texts import SpaceTexts
from doxa.resolvers.types import judgements, results
from doxa.resolvers.types.claims_and_commits import (
    Claim,
    ClaimConnection,
    Commit,
    EntityLoader,
    Explanation,
    changes_of,
    claims_of,
    commits_of,
    connections_of,
)
from doxa.resolvers.types.erasure import Residues, residues_of
from doxa.schema.belief import Source
from doxa.schema.enums import Allen, Direction, Grouping, Measure, Order, ReviewKind, Status
from doxa.schema.fields import field
from doxa.schema.plain import Import
from doxa.schema.read_inputs import (
    BELIEVED_BY_DEFAULT,
    ClaimFilter,
    Step,
    When,
    filter_of,
    statuses_of,
    tolerance_of,
    when_of,
)

From = Annotated[str, strawberry.argument(name="from", description="An entity's name, alias, key or id.")]
Concerning = Annotated[
    str | None, strawberry.argument(description="Only new versions of the claims that have this entity at either end.")
]


@strawberry.type(description="One isolated memory, as it stood at one revision.")
class Space(
    SpaceEntities,
    SpaceRecall,
    SpaceOntology,
    SpaceConsolidation,
    SpaceAnalytics,
    SpaceSnapshots,
    SpaceImports,
    SpaceTexts,
):
    name: str
    revision: int

    @field("As it was first written. The id of a joined claim gives the claim it joined.")
    def claim(self, id: strawberry.ID) -> Claim | None:
        found = details.known_claims(self.snapshot, [id]).get(id) if is_id(id, Kind.CLAIM) else None
        return claims_of(self.context, self.snapshot, [found])[0] if found else None

    @field('A cursor pins the revision and "now".')
    def claims(
        self,
        where: ClaimFilter | None = None,
        when: When | None = None,
        first: int = 100,
        after: str | None = None,
        order: Order = Order.OLDEST_FIRST,
    ) -> ClaimConnection:
        time = when.checked() if when else None
        page = claim_page(self.snapshot, filter_of(where), time, first, after, order)
        return connections_of(self.context, [page], after is not None)[0]

    @field("The paths that follow these steps. If simultaneous, a path's claims share an instant.")
    def traverse(
        self, from_: From, steps: list[Step], when: When | None = None, simultaneous: bool = False, first: int = 100
    ) -> results.Paths:
        checked = [step.checked(self._when(when)) for step in steps]
        return results.paths_of(
            self.context, self.snapshot, *traverse(self.snapshot, from_, checked, simultaneous, first)
        )

    @field("Every path of the least length between two entities.")
    def shortest_paths(
        self,
        from_: From,
        to: str,
        predicates: list[str] | None = None,
        direction: Direction = Direction.BOTH,
        max_hops: int = 6,
        when: When | None = None,
        first: int = 100,
    ) -> results.Paths:
        step = Step(predicates=predicates, direction=direction, min_hops=0, max_hops=max_hops).checked(self._when(when))
        return results.paths_of(self.context, self.snapshot, *shortest_paths(self.snapshot, from_, to, step, first))

    @field("Pairs of claims, at any valid time, where a stands in one of these relations to b.")
    def pairs(
        self,
        a: ClaimFilter,
        b: ClaimFilter,
        relations: Annotated[
            list[Allen] | None, strawberry.argument(description="Left out: they share some time.")
        ] = None,
        tolerance: str | None = None,
        first: int = 100,
        same_subject: bool = False,
        same_object: Annotated[bool, strawberry.argument(description="The same entity. Values never join.")] = False,
    ) -> results.Pairs:
        asked = pairs.PairFilter(
            a.checked(), b.checked(), relations, tolerance_of(tolerance), same_subject, same_object
        )
        return results.pairs_of(self.context, self.snapshot, *pairs.find_pairs(self.snapshot, asked, first))

    @field("The claims at either end of which an entity stands, by predicate: its own, then those that point at it.")
    def timelines(
        self,
        entity: str,
        when: When | None = None,
        predicate: str | None = None,
        direction: Direction = Direction.BOTH,
        status: Annotated[list[Status] | None, strawberry.argument(description=BELIEVED_BY_DEFAULT)] = None,
        denials: Annotated[bool, strawberry.argument(description="Give them too.")] = False,
        per_timeline: int = 20,
        first: int = 100,
        skip: int = 0,
    ) -> results.Timelines:
        asked = timelines.TimelineFilter(entity, predicate, direction, self._when(when), statuses_of(status), denials)
        found = timelines.timelines(self.snapshot, asked, per_timeline, first, skip)
        return results.timelines_of(self.context, self.snapshot, *found)

    @field("Counts of claims, and aggregates of their values and durations. With no `by`, one group of them all.")
    def totals(
        self,
        info: Info,
        where: ClaimFilter | None = None,
        when: When | None = None,
        by: list[Grouping] | None = None,
        first: int = 100,
        order_by: Annotated[
            Measure | None, strawberry.argument(description="Left out: TIME if `by` has a unit of time, else COUNT.")
        ] = None,
        ascending: Annotated[bool | None, strawberry.argument(description="Left out: only for TIME.")] = None,
    ) -> results.Totals:
        asked = filter_of(where), self._when(when), by or []
        selected = set(_names(info.selected_fields))
        valued = not selected.isdisjoint(("sum", "min", "max", "mean", "earliest", "latest"))
        groups, truncated = totals.totals(
            self.snapshot, *asked, first, order_by, ascending, valued=valued, timed="duration" in selected
        )
        self.context.spend(len(groups))
        subjects, objects = EntityLoader(self.context, self.snapshot), EntityLoader(self.context, self.snapshot)
        return results.Totals(
            groups=[results.Group.of(subjects, objects, each) for each in groups], truncated=truncated
        )

    @field("Newest first. For the next page, give the last one's revision as `before`.")
    def commits(self, first: int = 100, before: int | None = None, entity: Concerning = None) -> list[Commit]:
        return commits_of(self.context, self.snapshot, commits.commit_log(self.snapshot, first, before, entity))

    @field("What changed after the revision `since`, up to this snapshot.")
    def changes(
        self,
        since: int,
        first: int = 100,
        skip: int = 0,
        entity: Concerning = None,
        where: Annotated[
            ClaimFilter | None, strawberry.argument(description="Only the claims that pass it before or after.")
        ] = None,
        when: Annotated[When | None, strawberry.argument(description="The same for valid time. Left out: any.")] = None,
    ) -> results.Changes:
        asked = filter_of(where) if where or when else None
        time = when.checked() if when else times.ANYTIME
        found, count = commits.changes_since(self.snapshot, since, first, skip, entity, asked, time)
        return results.Changes(changes=changes_of(self.context, self.snapshot, found), total_count=count)

    @field("Newest first.")
    def imports(self, first: int = 100, skip: int = 0) -> list[Import]:
        found = commits.imports(self.snapshot, first, skip)
        reverted = reverted_imports(self.snapshot, found)
        return [Import.of(each, each.id in reverted) for each in found]

    @field("What is held at one instant, by default now. With no context, claims in any context or none.")
    def position(
        self, subject: str, predicate: str, context: str | None = None, at: Time | None = None
    ) -> judgements.Position:
        where = filters.ClaimFilter(subject, predicate, context=context)
        found = find_position(self.snapshot, where, at.start if at else self.snapshot.now)
        return judgements.position_of(self.context, self.snapshot, found)

    @field("Why a claim is believed as it is. Null for an unknown id.")
    def explain(self, claim: strawberry.ID) -> Explanation | None:
        found = Space.claim(self, claim)
        return Explanation(claim=found) if found else None

    @field("The pairs of rivals that overlap, at any valid time, oldest claims first.")
    def conflicts(
        self, subject: str | None = None, predicate: str | None = None, first: int = 100, skip: int = 0
    ) -> judgements.OpenConflicts:
        count, ids, _ = conflicts.conflict_ids(self.snapshot, filters.ClaimFilter(subject, predicate), first, skip)
        found = judgements.conflicts_of(self.context, self.snapshot, conflicts.conflicts_by_id(self.snapshot, ids))
        return judgements.OpenConflicts(conflicts=found, total_count=count)

    @field("The canonical claims that no longer meet the rules.")
    def drift(
        self, subject: str | None = None, predicate: str | None = None, first: int = 100, skip: int = 0
    ) -> judgements.Drift:
        found = canon.drift(self.snapshot, filters.ClaimFilter(subject, predicate), first, skip)
        return judgements.drift_of(self.context, self.snapshot, *found)

    @field(
        "What waits for a decision, by kind and then oldest first. UNSURE is listed only if `kinds` has it. "
        "With no `kinds`, it has only the most important of consolidation's suggestions."
    )
    def review_queue(
        self, kinds: list[ReviewKind] | None = None, first: int = 100, skip: int = 0
    ) -> judgements.ReviewQueue:
        found = review.review_queue(self.snapshot, kinds, first, skip)
        return judgements.queue_of(self.context, self.snapshot, *found)

    @field("How many items come before this one in `reviewQueue` with these kinds. Null if it is not there.")
    def review_position(self, item: strawberry.ID, kinds: list[ReviewKind] | None = None) -> int | None:
        return review.review_position(self.snapshot, kinds, item)

    @field("How many observations wait to be read by models, as of now. It is an error if the models have failed.")
    def extraction_backlog(self) -> int | None:
        extraction = self.context.service.extraction
        waiting = extraction.backlog(self.snapshot.connection, self.snapshot.space)
        if waiting and extraction.trouble:
            raise unavailable(f"{waiting:,} observations cannot be read for now: {extraction.trouble}.")
        return waiting

    @field("For admins: the texts, of any revision, that hold this name or phrase. It reads the whole space.")
    def residue(self, phrase: str, first: int = 100) -> Residues | None:
        return residues_of(self.snapshot, [check_filled("phrase", phrase)], (), first)

    @field("By name.")
    def sources(self, first: int = 100, skip: int = 0) -> list[Source]:
        found = sources.sources(self.snapshot, first, skip)
        self.context.spend(len(found))
        return [Source.of(each) for each in found]

    @strawberry.field
    def source(self, name: str) -> Source | None:
        return next(map(Source.of, sources.sources(self.snapshot, 1, name=name)), None)

    def _when(self, when: When | None) -> times.When:
        return when_of(when, self.snapshot.now)


def _names(selections: Iterable[Selection]) -> Iterator[str]:
    """Of the fields that are selected at any depth, also through fragments, but for those of a group's entities."""
    for each in selections:
        if isinstance(each, SelectedField):
            yield each.name
        if not (isinstance(each, SelectedField) and each.name in ("subject", "object", "duration")):
            yield from _names(each.selections)
