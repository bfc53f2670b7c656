"""The writes that change what entities are called, and which are one. Each gives its entity as `madeId`."""

from typing import Annotated

import strawberry

from doxa.ingest.commit.request import Request
from doxa.ingest.mutations import entity_names, merges
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.writes.shared import Retry, run
from doxa.schema.fields import field

Named = Annotated[str, strawberry.argument(description="A name, alias, key or id.")]


@strawberry.type
class EntityMutation:
    @field("Change the name that is shown. The old one stays as an alias, unless keepAlias is false.")
    def rename_entity(
        self,
        info: Info,
        entity: Named,
        name: str,
        keep_alias: bool = True,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, entity_names.rename(entity, name, keep_alias))

    @field("Give it another name, or a key of your own.")
    def add_alias(
        self,
        info: Info,
        entity: Named,
        alias: str | None = None,
        key: str | None = None,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, entity_names.add_alias(entity, alias, key))

    @field("Take an alias or a key from it. What was written with that stays with the entity.")
    def remove_alias(
        self,
        info: Info,
        entity: Named,
        alias: str | None = None,
        key: str | None = None,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, entity_names.remove_alias(entity, alias, key))

    @field("They are one thing: derive their claims together, under the id and name of `into`.")
    def merge_entities(
        self,
        info: Info,
        entity: Named,
        into: Named,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, merges.merge_entities(entity, into))

    @field("Undo the merge of this entity into another. What was written since under its names goes with it.")
    def unmerge_entity(
        self,
        info: Info,
        entity: Named,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, merges.unmerge_entity(entity))

    @field("These claims, or pieces of evidence, are about another entity: the one of this name and key, new or not.")
    def split_entity(
        self,
        info: Info,
        entity: Named,
        claims: list[strawberry.ID] | None = None,
        evidence: list[strawberry.ID] | None = None,
        name: str | None = None,
        key: str | None = None,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, merges.split_entity(entity, claims or [], evidence or [], name, key))
