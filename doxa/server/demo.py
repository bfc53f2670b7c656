"""`doxa serve --demo`: loads the fictional sample data, once."""

import logging
from importlib.resources import files

import graphql

from doxa.core.errors import Code, DoxaError
from doxa.queries.log.commits import Operation, commit_log
from doxa.queries.snapshot import open_snapshot, read_head
from doxa.resolvers import api
from doxa.service import Service
from doxa.store.database import TimedOut

_log = logging.getLogger(__name__)

_SPACE, _REASON = "demo", "Fictional sample data"
_WITHOUT_DATA = (Operation.CREATE_SPACE, Operation.PUT_ONTOLOGY, Operation.UPGRADE, Operation.CONSOLIDATE)


def load_demo(service: Service) -> None:
    """It completes a load that was cut short. Once anything else is written there, it leaves the space alone."""
    reasons = _reasons_of_commits(service)
    if set(reasons) - {_REASON}:
        _log.info(
            'The space "%s" has been changed, so it stays as it is. Drop it to get the sample data again.', _SPACE
        )
        return
    for mutation in _mutations()[len(reasons) :]:
        for error in api.execute(service, api.GraphQLRequest(mutation)).get("errors", ()):
            if error["message"].endswith(TimedOut().message):
                raise TimedOut
            raise DoxaError(Code(error["extensions"]["code"]), f"The sample data did not load: {error['message']}")
    _log.info('Fictional sample data is in the space "%s".', _SPACE)


def _reasons_of_commits(service: Service) -> list[str | None]:
    with service.database.connect() as connection:
        if not read_head(connection, _SPACE):
            return []
        commits = commit_log(open_snapshot(connection, _SPACE), 1000, None, None)
    return [each.reason for each in commits if each.operation not in _WITHOUT_DATA]


def _mutations() -> list[str]:
    """Each field of the file makes one commit."""
    (operation,) = graphql.parse(files(__package__).joinpath("demo.graphql").read_text(encoding="utf-8")).definitions
    assert isinstance(operation, graphql.OperationDefinitionNode)
    return [f"mutation {{ {graphql.print_ast(field)} }}" for field in operation.selection_set.selections]
