"""The process that runs the models. It answers one line of JSON with one line of JSON, and ends with the server.

Importing torch holds the interpreter for many seconds and takes half a gigabyte, so the server leaves that to this.
"""

import gc
import json
import os
import sys
import threading
from base64 import b64encode
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import Any

import psutil

from doxa.models.inputs import pieces, prefixes

_MOST_TOKENS = 256
"""That an embedding model is given at once, however many it could read."""
_BATCH = 16
_ONE_THREAD_CHARS = 300


def _tokens(model: Any, *texts: str) -> int:
    """Of one text or of a pair, with the special tokens that the model adds."""
    return len(model.tokenizer.encode(*texts))


def _fits(model: Any, text: str) -> bool:
    return bool(_tokens(model, text) <= min(model.max_seq_length or _MOST_TOKENS, _MOST_TOKENS))


class Models:
    def __init__(self) -> None:
        self._loaded: dict[tuple[str, str], Any] = {}
        self._threads = 0
        self._readers: dict[str, Future[Any]] = {}

    def _model(self, kind: str, name: str) -> Any:
        if (kind, name) not in self._loaded:
            from doxa.models.loader import load_model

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
        """A text that is too long for the model gets the mean of its pieces' vectors, weighted by their tokens."""
        import numpy

        model = self._model("SentenceTransformer", name)
        self._share_out(texts)
        wanted = prefixes(name, model.prompts)
        encode, prefix = (model.encode_query, wanted.question) if question else (model.encode_document, wanted.passage)
        split = [pieces(text, lambda piece: _fits(model, prefix + piece)) for text in texts]
        every_piece = [piece for own in split for piece in own]
        encoded = iter(
            encode(every_piece, prompt=prefix, batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False)
        )

        def combined(own: list[str]) -> Any:
            if len(own) == 1:
                return next(encoded)
            total = sum(_tokens(model, piece) * next(encoded) for piece in own)
            return total / numpy.linalg.norm(total)

        return [combined(own) for own in split]

    def too_long(self, name: str, texts: list[str]) -> list[bool]:
        model = self._model("SentenceTransformer", name)
        prefix = prefixes(name, model.prompts).passage
        return [not _fits(model, prefix + text) for text in texts]

    def rerank(self, name: str, question: str, texts: list[str]) -> list[float]:
        """A text that is too long for the model gets the score of its best piece."""
        import torch

        model = self._model("CrossEncoder", name)
        self._share_out(texts)
        # The library shortens the longer text of a pair, so a long question gives way to a piece of up to half.
        room = max(model.max_seq_length - _tokens(model, question), model.max_seq_length // 2)
        split = [pieces(text, lambda piece: _tokens(model, piece) <= room) for text in texts]
        pairs = [(question, piece) for own in split for piece in own]
        scores = iter(
            model.predict(pairs, batch_size=_BATCH, activation_fn=torch.nn.Identity(), show_progress_bar=False).tolist()
        )
        return [max(islice(scores, len(own))) for own in split]

    def entailments(self, name: str, pairs: list[list[str]]) -> list[float]:
        """A pair that is too long for the model gets 0, since what is cut off might take back what the rest says."""
        model = self._model("CrossEncoder", name)
        self._share_out([])
        labels = {each.lower(): int(at) for at, each in model.model.config.id2label.items()}
        whole = [(one, other) for one, other in pairs if _tokens(model, one, other) <= model.max_seq_length]
        judged = model.predict(whole, batch_size=_BATCH, apply_softmax=True, show_progress_bar=False) if whole else []
        chances = {pair: float(each[labels["entailment"]]) for pair, each in zip(whole, judged, strict=True)}
        return [chances.get((one, other), 0.0) for one, other in pairs]

    def load_reader(self, name: str) -> bool:
        """Whether it has loaded. That goes on beside other requests, since a first download takes minutes."""
        from doxa.models.loader import load_model

        if name not in self._readers:
            self._readers[name] = ThreadPoolExecutor(1).submit(load_model, "SpanReader", name)
        if not self._readers[name].done():
            return False
        if self._readers[name].exception():
            self._readers.pop(name).result()  # raises, and the next call tries again
        return True

    def read(self, name: str, question: str, texts: list[str]) -> list[tuple[int, int, float] | None]:
        if name not in self._readers or not self._readers[name].done():
            raise LookupError("it is not loaded")  # as after this process has been started again
        self._share_out(texts)
        return [self._readers[name].result().read(question, text) for text in texts]


def _end_with(server: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server).wait()
    os._exit(0)  # perhaps while a model is still loading


def main(models: Models) -> None:
    """Its one argument is the id of the server's process.

    Standard input is read only between requests. On Windows, loading numpy's or scipy's DLLs inspects standard input,
    and waits for as long as another thread is reading from it: here for ever, since the server waits for its answer.
    """
    gc.set_threshold(20_000, 50)  # by default, all that importing torch makes is scanned over and over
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
