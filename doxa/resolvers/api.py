"""The schema, and running one request against it."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import graphql
import strawberry
from graphql import DocumentNode, FieldNode, GraphQLError, OperationType
from strawberry.schema.config import StrawberryConfig

from doxa.core import limits
from doxa.core.access import OWNER, Caller
from doxa.core.errors import Code, DoxaError, bad_input, conflict, internal, limit_exceeded, shown
from doxa.queries.concurrent_deletion import ConcurrentDeletion, concurrent_deletion
from doxa.queries.log.new_commits import Event
from doxa.queries.snapshot import dropped_meanwhile
from doxa.resolvers.bounds import check_bounds, check_length, check_variables
from doxa.resolvers.classification import Classification, classify_operation
from doxa.resolvers.context import Context
from doxa.resolvers.reads.query import Query
from doxa.resolvers.subscription import Subscription, SubscriptionRequest, SubscriptionRequested
from doxa.resolvers.writes.mutation import Mutation
from doxa.schema import input_objects
from doxa.schema.scalars import SCALARS
from doxa.service import Service
from doxa.store.database import Connection

_log = logging.getLogger(__name__)

_CACHED_QUERY_CHARS = 20_000
_ERRORS = 20
_READ_ATTEMPTS = 3
"""A query starts again if it guessed the wrong head, or a drop or an erasure got in its way."""

SCHEMA = strawberry.Schema(Query, Mutation, Subscription, config=StrawberryConfig(scalar_map=SCALARS))
# Run through graphql-core itself: Strawberry's extension machinery would cost a small query more than Neo4j does.
_EXECUTABLE = SCHEMA._schema
for _type in _EXECUTABLE.type_map.values():
    if isinstance(_type, graphql.GraphQLInputObjectType):
        input_objects.prepare(_type)

Response = dict[str, Any]


class GraphQLRequest(NamedTuple):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    resume_after: int | None = None
    """For a subscription, in place of its afterRevision."""


def sdl() -> str:
    return SCHEMA.as_str() + "\n"


def classify(request: GraphQLRequest) -> Classification:
    """A request that is not valid counts as a small read."""
    document, _ = _prepared(request.query)
    operation = document and graphql.get_operation_ast(document, request.operation_name)
    if not document or not operation:
        return Classification()
    return classify_operation(_EXECUTABLE, document, operation, request.variables or {})


def first_field(request: GraphQLRequest) -> str:
    """A label for the request in metrics: the name of its first field, and never a word of the caller's."""
    document, _ = _prepared(request.query)
    operation = document and graphql.get_operation_ast(document, request.operation_name)
    if not operation:
        return "invalid"
    first = operation.selection_set.selections[0]
    if isinstance(first, FieldNode) and first.name.value == "space" and first.selection_set:
        inner = (each for each in first.selection_set.selections if isinstance(each, FieldNode) and each.selection_set)
        first = next(inner, first)
    return first.name.value if isinstance(first, FieldNode) else "fragment"


def execute(service: Service, request: GraphQLRequest, caller: Caller = OWNER) -> Response:
    """Never raises. The response has no `data` if the request could not start."""
    document, errors = _prepared(request.query)
    if not document:
        return {"errors": errors}
    with service.database.connect(caller) as connection:
        for attempt in range(_READ_ATTEMPTS):
            connection.opened.clear()
            context = Context(service, connection, guessing=attempt == 0)
            result = _run(document, request, context)
            if context.guessed_right():  # only queries guess
                deletion = _concurrent_deletion(connection, result)
                if not deletion or classify(request).operation_type is OperationType.MUTATION:
                    break
    if deletion:
        result = _blamed_on(deletion, result)
    for step in context.afterwards:
        step()
    if _subscription_in(result):
        return failure(bad_input("A subscription needs a WebSocket, or `Accept: text/event-stream`. Use one of them."))
    return _response(result, context)


def subscribe(service: Service, request: GraphQLRequest, caller: Caller) -> SubscriptionRequest | Response:
    """What a subscription asks for, or else why it cannot start."""
    document, errors = _prepared(request.query)
    if not document:
        return {"errors": errors}
    with service.database.connect(caller) as connection:
        result = _run(
            document, request, Context(service, connection, guessing=False, resume_after=request.resume_after)
        )
    if subscription := _subscription_in(result):
        return subscription
    if result.errors:
        return {"errors": [_formatted(each) for each in result.errors]}
    return failure(bad_input("The subscription selects nothing. Select `commits`."))


def subscription_message(
    service: Service, request: GraphQLRequest, caller: Caller, subscription: SubscriptionRequest, event: Event
) -> Response | None:
    """What a subscription says of one commit. None if that turns out not to concern it."""
    document, _ = _prepared(request.query)
    assert document  # it has been run before
    with service.database.connect(caller) as connection:
        snapshot = event.snapshot(connection, subscription.space)
        context = Context(service, connection, guessing=False, event=snapshot)
        if event.erasure or subscription.interest.confirms(snapshot):
            return _response(_run(document, request, context), context)
    return None


def _run(document: DocumentNode, request: GraphQLRequest, context: Context) -> graphql.ExecutionResult:
    try:
        if request.variables and (operation := graphql.get_operation_ast(document, request.operation_name)):
            check_variables(_EXECUTABLE, operation, request.variables)
        return graphql.execute_sync(_EXECUTABLE, document, None, context, request.variables, request.operation_name)
    except RecursionError:
        refusal = limit_exceeded("The variables are nested too deeply. Flatten them.")
    except DoxaError as error:
        refusal = error
    return graphql.ExecutionResult(None, [GraphQLError(refusal.message, original_error=refusal)])


def _concurrent_deletion(connection: Connection, result: graphql.ExecutionResult) -> ConcurrentDeletion | None:
    try:
        return concurrent_deletion(connection, failed=any(map(_unexpected, result.errors or ())))
    except DoxaError:
        return None  # with Neo4j away, nothing is being deleted either


def _blamed_on(deletion: ConcurrentDeletion, result: graphql.ExecutionResult) -> graphql.ExecutionResult:
    """Gives the true cause in place of the errors that it led to. What was read of a dropped space may be partial."""
    erased = f"An erasure in the space {shown(deletion.space)} took away what this request was reading. Read again."
    cause = dropped_meanwhile(deletion.space) if deletion.dropped else conflict(erased)
    errors = [
        GraphQLError(cause.message, each.nodes, path=each.path, original_error=cause) if _unexpected(each) else each
        for each in result.errors or ()
    ]
    first_field = list(result.data or ())[:1]
    errors = errors or [GraphQLError(cause.message, path=first_field, original_error=cause)]
    return graphql.ExecutionResult(result.data, errors)


def _unexpected(error: GraphQLError) -> bool:
    return bool(error.path) and not isinstance(
        error.original_error, DoxaError | GraphQLError | SubscriptionRequested | None
    )


def _subscription_in(result: graphql.ExecutionResult) -> SubscriptionRequest | None:
    causes = (error.original_error for error in result.errors or ())
    return next((cause.subscription for cause in causes if isinstance(cause, SubscriptionRequested)), None)


def _response(result: graphql.ExecutionResult, context: Context) -> Response:
    if not result.errors:
        return {"data": result.data}
    errors = [_formatted(each, context.stored) for each in result.errors]
    started = any(error.path for error in result.errors)
    return {"data": result.data, "errors": errors} if started else {"errors": errors}


def failure(error: DoxaError) -> Response:
    return {"errors": [error.formatted()]}


def _prepared(query: str) -> tuple[DocumentNode | None, list[Response]]:
    """The parsed and validated query, or else its errors. Of long queries, only the last one is cached."""
    return _prepare_cached(query) if len(query) <= _CACHED_QUERY_CHARS else _prepare_last(query)


def _prepare(query: str) -> tuple[DocumentNode | None, list[Response]]:
    try:
        check_length(query)
        document = graphql.parse(query, max_tokens=limits.QUERY_TOKENS)
        check_bounds(document)
        errors = graphql.validate(_EXECUTABLE, document, max_errors=_ERRORS)
    except RecursionError:
        return None, [limit_exceeded(f"The query is nested too deeply. The limit is {limits.QUERY_DEPTH}.").formatted()]
    except DoxaError as error:
        return None, [error.formatted()]
    except GraphQLError as error:
        if not error.message.endswith("Parsing aborted."):  # the parser's word for too long or too deep
            return None, [_formatted(error)]
        return None, [limit_exceeded(f"{error.message} Nest less, and send data in variables.").formatted()]
    return (None, [_formatted(each) for each in errors]) if errors else (document, [])


_prepare_cached, _prepare_last = lru_cache(maxsize=512)(_prepare), lru_cache(maxsize=1)(_prepare)


def _formatted(error: GraphQLError, stored: Mapping[str | int, int] | None = None) -> Response:
    """The error as a caller sees it. The text of an unexpected one goes only to the log."""
    cause = error.original_error
    if isinstance(cause, DoxaError):
        code, message = cause.code, cause.message
    elif cause is None or isinstance(cause, GraphQLError) or not error.path:
        code, message = Code.BAD_INPUT, error.message if len(error.message) < 2000 else error.message[:2000] + "..."
    else:
        fields = [node.name.value for node in error.nodes or () if isinstance(node, FieldNode)]
        _log.error("Unexpected error in the field %s", "".join(fields[:1]), exc_info=cause)
        code, message = Code.INTERNAL, internal().message
    extensions: Response = {"code": code.value, **(cause.details if isinstance(cause, DoxaError) else {})}
    if stored and error.path and (revision := stored.get(error.path[0])):
        message = f"The write was stored, as revision {revision}, but its results could not be read. {message}"
        extensions["revision"] = revision
    return {**error.formatted, "message": message, "extensions": extensions}


if __name__ == "__main__":
    print(sdl(), end="")
