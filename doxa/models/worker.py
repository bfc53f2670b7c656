"""The process that runs the models. It answers one line of JSON with one line of JSON, and ends with the server.

Loading a model holds the interpreter, and a model may fail in any way, so the server leaves them to this.
"""

import gc
import json
import os
import sys
import threading
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import islice

import numpy
import psutil

from doxa.language.entailment.tag import Tag
from doxa.models.converted import open_model
from doxa.models.inputs import pieces, prefixes
from doxa.models.model import Floats, Kind, Model
from doxa.models.onnx_model import OnnxModel
from doxa.models.runner import ReadSpan, described
from doxa.models.token_scores import best_spans, tags

_MOST_TOKENS = 256
"""That an embedding model is given at once, however many it could read."""


def _fits(model: Model, text: str) -> bool:
    return model.tokens(text) <= min(model.traits.max_tokens, _MOST_TOKENS)


class Models:
    def __init__(self) -> None:
        self._model = cache(open_model)
        self._readers: dict[str, Future[Model]] = {}

    def embed(self, name: str, texts: list[str], question: bool) -> list[str]:
        """As base64 of 32-bit floats. Writing and reading them as JSON's numbers takes as long as storing them."""
        vectors = numpy.asarray(self.vectors(name, texts, question), numpy.float32)
        if not numpy.isfinite(vectors).all():
            raise ValueError("a vector holds something that is not a number")
        return [b64encode(each.tobytes()).decode() for each in vectors]

    def vectors(self, name: str, texts: list[str], question: bool) -> list[Floats]:
        """A text that is too long for the model gets the mean of its pieces' vectors, weighted by their tokens."""
        model = self._model(Kind.EMBEDDER, name)
        wanted = prefixes(name, model.traits.prompts)
        prefix = wanted.question if question else wanted.passage
        split = [pieces(text, lambda piece: _fits(model, prefix + piece)) for text in texts]
        every_piece = [piece for own in split for piece in own]
        encoded: Iterator[Floats] = iter(model.vectors(every_piece, prefix, question) if texts else ())

        def combined(own: list[str]) -> Floats:
            if len(own) == 1:
                return next(encoded)
            total: Floats = numpy.sum([model.tokens(piece) * next(encoded) for piece in own], axis=0)
            total /= numpy.linalg.norm(total)
            return total

        return [combined(own) for own in split]

    def too_long(self, name: str, texts: list[str]) -> list[bool]:
        model = self._model(Kind.EMBEDDER, name)
        prefix = prefixes(name, model.traits.prompts).passage
        return [not _fits(model, prefix + text) for text in texts]

    def rerank(self, name: str, question: str, texts: list[str]) -> list[float]:
        """A text that is too long for the model gets the score of its best piece."""
        model = self._model(Kind.RERANKER, name)
        # The longer text of a pair is shortened, so a long question gives way to a piece of up to half.
        room = max(model.traits.max_tokens - model.tokens(question), model.traits.max_tokens // 2)
        split = [pieces(text, lambda piece: model.tokens(piece) <= room) for text in texts]
        pairs = [(question, piece) for own in split for piece in own]
        scores = iter(model.logits(pairs)[:, 0].tolist() if pairs else ())
        return [max(islice(scores, len(own))) for own in split]

    def entailments(self, name: str, pairs: list[list[str]]) -> list[float]:
        """A pair that is too long for the model gets 0, since what is cut off might take back what the rest says."""
        model = self._model(Kind.JUDGE, name)
        whole = [(one, other) for one, other in pairs if model.tokens(one, other) <= model.traits.max_tokens]
        odds = numpy.exp(model.logits(whole)) if whole else ()
        entailment = model.traits.labels.index("entailment")
        chances = {pair: float(each[entailment] / each.sum()) for pair, each in zip(whole, odds, strict=True)}
        return [chances.get((one, other), 0.0) for one, other in pairs]

    def load_reader(self, name: str) -> bool:
        """Whether it has loaded. That goes on beside other requests, since a first download takes minutes."""
        if name not in self._readers:
            self._readers[name] = ThreadPoolExecutor(1).submit(open_model, Kind.READER, name)
        if not self._readers[name].done():
            return False
        if self._readers[name].exception():
            self._readers.pop(name).result()  # raises, and the next call tries again
        return True

    def read(self, name: str, question: str, texts: list[tuple[str, list[list[int]]]]) -> list[list[ReadSpan | None]]:
        if name not in self._readers or not self._readers[name].done():
            raise LookupError("it is not loaded")  # as after this process has been started again
        reader = self._readers[name].result()
        assert isinstance(reader, OnnxModel)
        scored = ((reader.token_scores(question, text), parts) for text, parts in texts)
        return [best_spans(own, parts) if own else [None] * len(parts) for own, parts in scored]

    def tag(self, name: str, text: str) -> list[Tag]:
        tagger = self._model(Kind.TAGGER, name)
        assert isinstance(tagger, OnnxModel)
        return tags(scores, tagger.traits.labels) if (scores := tagger.token_scores(text)) else []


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
            answer = json.dumps({"error": described(error)})
        with suppress(BrokenPipeError):  # the server has gone, so the input ends too
            print(answer, file=answers, flush=True)
    os._exit(0)


if __name__ == "__main__":
    main(Models())
