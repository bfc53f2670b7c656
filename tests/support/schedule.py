"""In which order the tests run, and which of them must run in the same worker."""

from xdist.scheduler import LoadFileScheduling

WITH_MODELS = ("tests/e2e/models/test_models.py", "tests/e2e/recall/")
"""These ask for the `runner` fixture. In one worker, they convert and load each model only once."""

ORDER = (*WITH_MODELS, "tests/e2e/server/test_service.py", "tests/e2e/store/", "tests/e2e/", "tests/db/", "tests/unit/")
"""Loading a model makes the vector index, and a new index makes Neo4j forget every plan. So that comes first, while
the other worker runs the tests that have a Neo4j of their own. The short files come last, so that both finish together.
"""


def rank(test_id):
    return next((place for place, start in enumerate(ORDER) if test_id.startswith(start)), len(ORDER))


class Scheduler(LoadFileScheduling):
    """Gives a worker a whole file at a time, and all the tests with models at once."""

    def _split_scope(self, nodeid):
        return "models" if nodeid.startswith(WITH_MODELS) else super()._split_scope(nodeid)
