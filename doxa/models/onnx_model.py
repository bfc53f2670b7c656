"""A model that has been converted to ONNX. It loads in a tenth of the time that importing torch takes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
from tokenizers import Encoding, Tokenizer

from doxa.models.model import BATCH, Floats, Kind, Traits

NETWORK, TOKENIZER = "model.onnx", "tokenizer.json"
_INPUTS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
"""For each input that a network may have, the field of an `Encoding` that fills it."""
_READ_TOKENS, _ANSWER_TOKENS = 256, 20


def _threads() -> int:
    """The number in OMP_NUM_THREADS. Without one it is 0, for which ONNX Runtime takes a thread for each core."""
    given = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(given) if given.isdecimal() else 0


def _session(network: Path, kind: Kind) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for the builds that report through Windows
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # failures are raised, and their messages might quote a text
    options.enable_cpu_mem_arena = False  # it would keep all that the largest batch has needed
    options.intra_op_num_threads = 1 if kind is Kind.JUDGE else _threads()
    # Threads that spin while they wait slow it several times over when Neo4j wants the same cores.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


class OnnxModel:
    def __init__(self, folder: Path, kind: Kind, traits: Traits) -> None:
        """The folder's tokenizer must be set to pad and to truncate as the model expects."""
        self.traits, self._session = traits, _session(folder / NETWORK, kind)
        self._tokenizer: Any = Tokenizer.from_file(str(folder / TOKENIZER))

    def tokens(self, *texts: str) -> int:
        encoding = self._tokenizer.encode(*texts)
        return len(encoding) + sum(map(len, encoding.overflowing))

    def vectors(self, texts: Sequence[str], prefix: str, question: bool) -> Floats:
        vectors = self._in_batches([prefix + text for text in texts])
        vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
        return vectors

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        return self._in_batches(pairs)

    def best_spans(
        self, question: str, text: str, parts: Sequence[Sequence[int]]
    ) -> list[tuple[int, int, float] | None]:
        """A reader's answer within each part: its start and end, and by how much its logit exceeds that of no answer.

        A pair that is too long gives None, since what is cut off might take back what the rest says. Texts are read
        one at a time, because in eight bits a result would depend on the others in its batch.
        """
        encoding = self._tokenizer.encode(question, text)
        if encoding.overflowing or len(encoding) > _READ_TOKENS:
            return [None] * len(parts)
        starts, ends = self._run([encoding])[0]
        margins = starts[:, None] + ends[None, :] - starts[0] - ends[0]
        offsets, in_text = numpy.array(encoding.offsets), numpy.array([each == 1 for each in encoding.sequence_ids])

        def best_in(start: int, end: int) -> tuple[int, int, float] | None:
            inside = in_text & (start <= offsets[:, 0]) & (offsets[:, 1] <= end)
            allowed = numpy.tril(numpy.triu(inside[:, None] & inside[None, :]), _ANSWER_TOKENS)
            first, last = divmod(int(numpy.where(allowed, margins, -numpy.inf).argmax()), len(encoding))
            return (
                (int(offsets[first, 0]), int(offsets[last, 1]), float(margins[first, last])) if inside.any() else None
            )

        return [best_in(start, end) for start, end in parts]

    def _in_batches(self, inputs: Sequence[str] | Sequence[tuple[str, str]]) -> Floats:
        """Inputs of like length go together, since each is padded to the longest of its batch."""
        order = numpy.argsort([len("".join(each)) for each in inputs], kind="stable")
        batches = ([inputs[at] for at in order[start : start + BATCH]] for start in range(0, len(inputs), BATCH))
        results = numpy.concatenate([self._run(self._tokenizer.encode_batch(batch)) for batch in batches])
        return results[numpy.argsort(order)]

    def _run(self, encodings: list[Encoding]) -> Floats:
        inputs = {
            each.name: numpy.array([getattr(encoding, _INPUTS[each.name]) for encoding in encodings], numpy.int64)
            for each in self._session.get_inputs()
        }
        result: Floats = self._session.run(None, inputs)[0]
        return result
