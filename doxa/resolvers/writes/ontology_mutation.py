"""The writes that change a space's ontology."""

from typing import Annotated

import strawberry

from doxa.ingest.commit.request import Request
from doxa.ingest.mutations import declare_predicate, discover_ontology, ontology_edit
from doxa.queries.ontology.discoveries import discoveries
from doxa.queries.snapshot import open_snapshot
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.types.discovery import DiscoveryCommit, discoveries_of
from doxa.resolvers.writes.shared import Retry, commit_of, run
from doxa.schema.fields import field

_BASE_REVISION = (
    "The `revision` of the document as it was read, or of the space then; 0 for a new document. "
    "If the document has been put or removed since, this is a CONFLICT."
)
BaseRevision = Annotated[int | None, strawberry.argument(description=_BASE_REVISION)]


@strawberry.type
class OntologyMutation:
    @field("Add or replace the ontology document of this name, and derive claims again.")
    def put_ontology(
        self,
        info: Info,
        name: str,
        turtle: Annotated[str, strawberry.argument(description="Turtle, RDF/XML or JSON-LD.")],
        space: str = "default",
        base_revision: BaseRevision = None,
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return commit_of(info, ontology_edit.put_ontology(request, name, turtle, base_revision=base_revision))

    @field(
        "Say whether a predicate has one value at a time. For one that is known or that others use, a reviewer must."
    )
    def declare_predicate(
        self,
        info: Info,
        name: str,
        functional: bool = True,
        description: str | None = None,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, declare_predicate.declare_predicate(name, functional, description))

    @field("Remove the ontology document of this name, and derive claims again.")
    def remove_ontology(
        self,
        info: Info,
        name: str,
        space: str = "default",
        base_revision: BaseRevision = None,
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, ontology_edit.remove_ontology(name, base_revision))

    @field("Put the text that this ontology document had at that revision.")
    def restore_ontology(
        self,
        info: Info,
        name: str,
        revision: int,
        space: str = "default",
        base_revision: BaseRevision = None,
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, ontology_edit.restore_ontology(name, revision, base_revision))

    @field("Put what `discoveries` gives in the review queue, but for what has been there before.")
    def discover_ontology(
        self,
        info: Info,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> DiscoveryCommit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        snapshot = open_snapshot(request.connection, request.space)
        found = discoveries(snapshot)
        listed = discoveries_of(info.context, snapshot, *found)
        commit = run(info, request, discover_ontology.propose_discoveries(*found))
        return DiscoveryCommit(**vars(commit), discoveries=listed)
