"""A model that has been converted to ONNX. It loads in a tenth of the time that importing torch takes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
from tokenizers import Encoding, Tokenizer

from doxa.models.model import BATCH, Floats, Kind, Traits
from doxa.models.token_scores import TokenScores

NETWORK, TOKENIZER = "model.onnx", "tokenizer.json"
_INPUTS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
"""For each input that a network may have, the field of an `Encoding` that fills it."""
_READ_TOKENS = 256


def _threads() -> int:
    """The number in OMP_NUM_THREADS. Without one it is 0, for which ONNX Runtime takes a thread for each core."""
    given = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(given) if given.isdecimal() else 0


def _session(network: Path, kind: Kind) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for the builds that report through Windows
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # failures are raised, and their messages might quote a text
    options.enable_cpu_mem_arena = False  # it would keep all that the largest batch has needed
    options.intra_op_num_threads = 1 if kind in (Kind.JUDGE, Kind.TAGGER) else _threads()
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

    def token_scores(self, *texts: str) -> TokenScores | None:
        """The reader's for a question and a text, or the tagger's for a text.

        What is too long gives None, since what is cut off might take back what the rest says. Texts are read one at a
        time, because in eight bits a result would depend on the others in its batch.
        """
        encoding = self._tokenizer.encode(*texts)
        if encoding.overflowing or len(encoding) > _READ_TOKENS:
            return None
        places = zip(encoding.offsets, encoding.sequence_ids, strict=True)
        spans = [span if sequence == len(texts) - 1 else None for span, sequence in places]
        return TokenScores(spans, self._run([encoding])[0].T)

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
