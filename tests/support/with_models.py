"""A service with the real models, in the test's own process."""

from doxa.models.runner import DEFAULT_EMBEDDING_MODEL, DEFAULT_RERANKING_MODEL, ModelNames
from doxa.service import Service, ServiceSettings

NAMES = ModelNames(DEFAULT_EMBEDDING_MODEL, DEFAULT_RERANKING_MODEL)


def with_models(database, runner, names=NAMES, model_wait_seconds=0):
    """Every model runs in the tests' own process for them, which stays. That spares loading them again."""

    class Borrowed:
        def __getattr__(self, name):
            return getattr(runner, name)

        def close(self):
            pass

    return Service(database, ServiceSettings(names, model_wait_seconds=model_wait_seconds), Borrowed)


def loaded(database, runner, names=NAMES):
    """Without the thread, which would embed what every other test has stored."""
    service = with_models(database, runner, names)
    service.embedder.load()
    service.embedder.start = lambda: None
    return service
