"""The model that reads sentences against a question, and its loading in the background."""

import threading

from doxa.models.runner import ModelError, Parted, ReadSpan, Runner
from doxa.recall.embedding import RETRY_SECONDS
from doxa.store.background import BackgroundLoop

_POLL_SECONDS = 0.2
_LOADING = "its model is still loading"


class Reader:
    def __init__(self, runner: Runner, model: str | None) -> None:
        self._runner, self.model = runner, model
        self.trouble = _LOADING
        """Why it cannot read. Empty when it can."""
        self._is_started, self._attempted = False, threading.Event()
        self._loop = BackgroundLoop("doxa-reader", self.load, _POLL_SECONDS, "The reader's model could not be loaded.")

    def start(self) -> None:
        """A second call does nothing."""
        if self.model:
            self._is_started = True
            self._loop.start()

    @property
    def is_loading(self) -> bool:
        return self._is_started and not self._attempted.is_set()

    def stop(self) -> None:
        self._loop.stop()

    def wait_for_model(self, seconds: float) -> None:
        if self.model and self.trouble:
            self.start()
            self._attempted.wait(seconds)

    def load(self) -> None:
        """Asks the process that runs the models how far it has got."""
        if not (self.model and self.trouble):
            return
        try:
            if self._runner.load_reader(self.model):
                self.trouble = ""
                self._attempted.set()
        except ModelError as error:
            self.trouble = f"{self.model} could not be loaded ({error})"
            self._attempted.set()
            self._loop.stopping.wait(RETRY_SECONDS)

    def read(self, question: str, texts: list[Parted]) -> list[list[ReadSpan | None]] | None:
        """None if it cannot, and `trouble` then says why."""
        if not self.model or self.trouble:
            return None
        try:
            return self._runner.read(self.model, question, texts)
        except ModelError as error:
            self.trouble = f"{self.model} failed ({error})"  # so it is loaded again
            self.start()
            return None
