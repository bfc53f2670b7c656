"""The process that runs the models. It answers one line of JSON with one line of JSON, and ends with the server.

Importing torch holds the interpreter for many seconds and takes half a gigabyte, so the server leaves that to this.
"""

import json
import os
import sys
import threading
from base64 import b64encode
from contextlib import suppress
from typing import Any

import psutil

_MOST_TOKENS = 256
_BATCH = 16
_ONE_THREAD_CHARS = 300


class Models:
    def __init__(self) -> None:
        self._loaded: dict[tuple[str, str], Any] = {}
        self._threads = 0

    def _model(self, kind: str, name: str) -> Any:
        if (kind, name) not in self._loaded:
            from doxa.models.loading import load_model

            self._loaded[kind, name] = load_model(kind, name)
        return self._loaded[kind, name]

    def _share_out(self, texts: list[str]) -> None:
        """For a question, waking a second thread takes longer than the work that it would save."""
        import torch

        self._threads = self._threads or torch.get_num_threads()
        torch.set_num_threads(self._threads if sum(map(len, texts)) > _ONE_THREAD_CHARS else 1)

    def embed(self, name: str, texts: list[str], question: bool) -> list[str]:
        """As base64 of 32-bit floats. Writing and reading them as JSON's numbers takes as long as storing them."""
        import numpy

        vectors = numpy.asarray(self.vectors(name, texts, question), numpy.float32)
        if not numpy.isfinite(vectors).all():
            raise ValueError("a vector holds something that is not a number")
        return [b64encode(each.tobytes()).decode() for each in vectors]

    def vectors(self, name: str, texts: list[str], question: bool) -> Any:
        model = self._model("SentenceTransformer", name)
        model.max_seq_length = min(model.max_seq_length or _MOST_TOKENS, _MOST_TOKENS)
        self._share_out(texts)
        encode = model.encode_query if question else model.encode_document
        return encode(texts, batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False)

    def rerank(self, name: str, question: str, texts: list[str]) -> Any:
        import torch

        model = self._model("CrossEncoder", name)
        self._share_out(texts)
        pairs = [(question, text) for text in texts]
        return model.predict(
            pairs, batch_size=_BATCH, activation_fn=torch.nn.Identity(), show_progress_bar=False
        ).tolist()

    def contradictions(self, name: str, pairs: list[list[str]]) -> Any:
        model = self._model("CrossEncoder", name)
        self._share_out([])
        labels = {label.lower(): int(at) for at, label in model.model.config.id2label.items()}
        chances = model.predict(list(map(tuple, pairs)), batch_size=_BATCH, apply_softmax=True, show_progress_bar=False)
        return chances[:, labels["contradiction"]].tolist()


def _end_with(server: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server).wait()
    os._exit(0)  # perhaps while a model is still loading


def main(models: Models) -> None:
    """Its one argument is the id of the server's process.

    Standard input is read only between requests. On Windows, loading numpy's or scipy's DLLs inspects standard input,
    and waits for as long as another thread is reading from it: here for ever, since the server waits for its answer.
    """
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # libraries print
    threading.Thread(target=_end_with, args=(int(sys.argv[1]),), daemon=True).start()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            answer = json.dumps({"result": getattr(models, method)(*arguments)}, allow_nan=False)
        except Exception as error:  # noqa: BLE001 - a model can fail in any way, and the server goes on without it
            answer = json.dumps({"error": f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0][:200]}"})
        with suppress(BrokenPipeError):  # the server has gone, so the input ends too
            print(answer, file=answers, flush=True)
    os._exit(0)


if __name__ == "__main__":
    main(Models())
