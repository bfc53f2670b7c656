"""The server's side of the process that runs the models."""

import json
import os
import subprocess
import sys
import threading
from array import array
from base64 import b64decode
from contextlib import suppress
from typing import Any, NamedTuple

from doxa.language.entailment.tag import Tag

DEFAULT_EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_RERANKING_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
DEFAULT_NLI_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
DEFAULT_READER_MODEL = "deepset/tinyroberta-squad2"
DEFAULT_ENTAILMENT_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
WORKER = "doxa.models.worker"
_QUIET = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
    "TRANSFORMERS_VERBOSITY": "error",
    "TOKENIZERS_PARALLELISM": "false",
    # Threads that spin while they wait slow torch several times over when Neo4j wants the same cores.
    "OMP_WAIT_POLICY": "PASSIVE",
}

Vector = list[float]
Parted = tuple[str, list[tuple[int, int]]]
"""A text, and the starts and ends of parts of it."""


class ModelError(Exception):
    pass


def described(error: Exception) -> str:
    """In one short line."""
    line = str(error).strip().partition("\n")[0][:200]
    return line if isinstance(error, ModelError) else f"{type(error).__name__}: {line}"


class ReadSpan(NamedTuple):
    start: int
    end: int
    margin: float
    """In logits, by how much the reader prefers this span to no answer."""


class ModelNames(NamedTuple):
    embedding: str | None = None
    reranking: str | None = None
    nli: str | None = None
    reader: str | None = None
    entailment: str | None = None

    @classmethod
    def from_environment(cls) -> "ModelNames":
        def named(setting: str, default: str | None) -> str | None:
            name = os.environ.get(setting, "").strip() or default
            return None if name and name.lower() == "none" else name

        embedding = named("DOXA_EMBEDDING_MODEL", DEFAULT_EMBEDDING_MODEL)
        return cls(
            embedding=embedding,
            reranking=named("DOXA_RERANKING_MODEL", DEFAULT_RERANKING_MODEL),
            nli=named("DOXA_NLI_MODEL", DEFAULT_NLI_MODEL),
            # Whoever turns embedding off does not expect a model to be loaded for something else.
            reader=named("DOXA_READER_MODEL", DEFAULT_READER_MODEL if embedding else None),
            entailment=named("DOXA_ENTAILMENT_MODEL", DEFAULT_ENTAILMENT_MODEL) if embedding else None,
        )


class Runner:
    """Starts the process when it is first needed, and again if it has died. It does one thing at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._closed = False

    def embed(self, model: str, texts: list[str], question: bool = False) -> list[Vector]:
        return [array("f", b64decode(each)).tolist() for each in self._ask("embed", model, texts, question)]

    def too_long(self, model: str, texts: list[str]) -> list[bool]:
        """Whether each text is more than the embedding model reads at once."""
        found: list[bool] = self._ask("too_long", model, texts)
        return found

    def rerank(self, model: str, question: str, texts: list[str]) -> list[float]:
        """Logits: above 0, more likely relevant than not."""
        scores: list[float] = self._ask("rerank", model, question, texts)
        return scores

    def entailments(self, model: str, pairs: list[tuple[str, str]]) -> list[float]:
        """How likely it is that the second text of each pair follows from the first."""
        chances: list[float] = self._ask("entailments", model, pairs)
        return chances

    def load_reader(self, model: str) -> bool:
        """Whether it is ready. If not, it has begun to load."""
        return bool(self._ask("load_reader", model))

    def read(self, model: str, question: str, texts: list[Parted]) -> list[list[ReadSpan | None]]:
        """For each part of each text, the span in it that best answers the question."""
        return [[each and ReadSpan(*each) for each in own] for own in self._ask("read", model, question, texts)]

    def tag(self, model: str, text: str) -> list[Tag]:
        return [Tag(*each) for each in self._ask("tag", model, text)]

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _ask(self, *request: object) -> Any:
        with self._lock:
            if self._closed:
                raise ModelError("Doxa is stopping")
            if not self._process or self._process.poll() is not None:
                self._stop()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", WORKER, str(os.getpid())], stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE, text=True, env=_QUIET | dict(os.environ), start_new_session=True,
                )  # fmt: skip
            asking, answering = self._process.stdin, self._process.stdout
            assert asking and answering
            try:
                print(json.dumps(request), file=asking, flush=True)
                answer = json.loads(answering.readline())
            except (OSError, ValueError):
                self._stop()
                raise ModelError("the process that runs the model has ended") from None
        if "error" in answer:
            raise ModelError(answer["error"])
        return answer["result"]

    def _stop(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()
