"""The schema, and running one request against it."""

import logging
from functools import lru_cache
from typing import Any, NamedTuple

import graphql
import strawberry
from graphql import DocumentNode, GraphQLError, OperationType
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.validation_rules.one_of import OneOfInputValidationRule

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, limit_exceeded
from doxa.resolvers.bounds import check_bounds
from doxa.resolvers.context import Context
from doxa.resolvers.mutation import Mutation
from doxa.resolvers.query import Query
from doxa.schema.scalars import SCALARS
from doxa.store.database import Database

_log = logging.getLogger(__name__)

_CACHED_QUERY_CHARS = 20_000
_ERRORS = 20

SCHEMA = strawberry.Schema(Query, Mutation, config=StrawberryConfig(scalar_map=SCALARS))
# Run through graphql-core itself: Strawberry's extension machinery would cost a small query more than Neo4j does.
_EXECUTABLE = SCHEMA._schema

Response = dict[str, Any]


class GraphQLRequest(NamedTuple):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None


def sdl() -> str:
    return SCHEMA.as_str() + "\n"


def is_mutation(request: GraphQLRequest) -> bool:
    document, _ = _prepared(request.query)
    operation = document and graphql.get_operation_ast(document, request.operation_name)
    return bool(operation and operation.operation is OperationType.MUTATION)


def execute(database: Database, request: GraphQLRequest) -> Response:
    """Never raises. The response has no `data` if the request could not start."""
    document, errors = _prepared(request.query)
    if not document:
        return {"errors": errors}
    with database.link() as link:
        try:
            result = graphql.execute_sync(
                _EXECUTABLE, document, None, Context(link), request.variables, request.operation_name
            )
        except RecursionError:
            return failure(limit_exceeded("The variables are nested too deeply. Flatten them."))
    if not result.errors:
        return {"data": result.data}
    started = any(error.path for error in result.errors)
    return ({"data": result.data} if started else {}) | {"errors": [_formatted(each) for each in result.errors]}


def failure(error: DoxaError) -> Response:
    return {"errors": [error.formatted()]}


def _prepared(query: str) -> tuple[DocumentNode | None, list[Response]]:
    return (_prepare_cached if len(query) <= _CACHED_QUERY_CHARS else _prepare)(query)


def _prepare(query: str) -> tuple[DocumentNode | None, list[Response]]:
    try:
        document = graphql.parse(query, max_tokens=limits.QUERY_TOKENS)
        check_bounds(document)
        errors = graphql.validate(_EXECUTABLE, document, max_errors=_ERRORS)
        errors = errors or graphql.validate(_EXECUTABLE, document, [OneOfInputValidationRule])
    except RecursionError:
        return None, failure(limit_exceeded(f"The query is nested too deeply. The limit is {limits.QUERY_DEPTH}."))[
            "errors"
        ]
    except DoxaError as error:
        return None, failure(error)["errors"]
    except GraphQLError as error:
        if f"{limits.QUERY_TOKENS} tokens" not in error.message:
            return None, [_formatted(error)]
        message = f"The query has more than {limits.QUERY_TOKENS:,} tokens. Send its data in variables."
        return None, failure(limit_exceeded(message))["errors"]
    return (None, [_formatted(each) for each in errors]) if errors else (document, [])


_prepare_cached = lru_cache(maxsize=512)(_prepare)


def _formatted(error: GraphQLError) -> Response:
    """Only what was written for callers reaches them."""
    cause = error.original_error
    if isinstance(cause, DoxaError):
        code, message = cause.code, cause.message
    elif cause is None or isinstance(cause, GraphQLError) or not error.path:
        code, message = Code.BAD_INPUT, error.message if len(error.message) < 2000 else error.message[:2000] + "..."
    else:
        _log.error("Unexpected error at %s", error.path, exc_info=cause)
        code, message = (
            Code.INTERNAL,
            "Doxa met an error of its own. The server's log has the details; please report it.",
        )
    return {**error.formatted, "message": message, "extensions": {"code": code.value}}
