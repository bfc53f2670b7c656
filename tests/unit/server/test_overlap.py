"""Every route has an operation in the test of overlapping operations."""

from doxa.server.app import create_app
from doxa.server.endpoint import Endpoint
from tests.support import overlap


def test_every_route_has_an_operation_that_stands_for_it(tmp_path):
    assert {route.path or "/" for route in create_app(Endpoint(), tmp_path).routes} == overlap.ROUTES.keys()
