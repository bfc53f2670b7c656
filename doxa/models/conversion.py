"""Converts a model to ONNX. It runs once for each model, in a process of its own, so that torch does not stay loaded.

python -m doxa.models.conversion KIND NAME FOLDER
"""

import gc
import logging
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from doxa.models.converted import DID_NOT_LOAD, Conversion, files_of
from doxa.models.model import BY_TOKEN, Kind, Model
from doxa.models.onnx_model import NETWORK, TOKENIZER, OnnxModel
from doxa.models.runner import described
from doxa.models.torch_model import TorchModel

_PROBES = [
    "Where does Zo\u00eb live?",
    "  She MOVED to \u4eac\u90fd in 2023,\nand\tdoesn't  like it. \U0001f600 ",
    "x",
    "The soup needs more salt, and the bread another hour. " * 3,
]
_LONG_PROBE = " ".join(f"Stop {number} is closed." for number in range(50))
_TOLERANCE = 1e-3


class _Network(torch.nn.Module):  # type: ignore[misc]  # mypy does not read torch
    """From a batch of tokens to the one result that Doxa uses."""

    def __init__(self, model: TorchModel) -> None:
        super().__init__()
        self.module, self._kind = model.module, model.kind

    def forward(self, **tokens: Any) -> Any:
        return self.module(tokens)["sentence_embedding" if self._kind is Kind.EMBEDDER else "scores"]


def convert(model: TorchModel, folder: Path) -> None:
    """A model that runs on a graphics card, or that does not convert faithfully, is left to torch."""
    in_onnx = False
    if model.kind in BY_TOKEN:
        _export(model, folder)
        if model.kind is Kind.READER:  # in eight bits the tagger finds fewer facts
            _to_eight_bits(folder)
        in_onnx = True
    elif model.module.device.type != "cuda":
        try:
            _export(model, folder)
            in_onnx = _agree(model.kind, model, OnnxModel(folder, model.kind, model.traits))
        except (OSError, MemoryError):  # they say nothing about the model
            raise
        except Exception:  # noqa: BLE001 - an unusual model can fail in any way
            in_onnx = False
    if not in_onnx:
        _empty(folder)
    Conversion(str(model.source), files_of(model.kind, model.source), model.traits, in_onnx).write(folder)


def _export(model: TorchModel, folder: Path) -> None:
    tokenizer = model.module.tokenizer
    texts = [_PROBES] if model.kind is Kind.EMBEDDER else [_PROBES, _PROBES[::-1]]
    example = dict(
        tokenizer(*texts, padding=True, truncation=True, max_length=model.traits.max_tokens, return_tensors="pt")
    )
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER))  # that call has set it to pad and to truncate
    any_size = dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)
    torch.onnx.export(
        _Network(model).cpu().eval(),
        f=folder / NETWORK,
        kwargs=example,
        input_names=list(example),
        dynamic_shapes=dict.fromkeys(example, any_size),
        external_data=True,  # so that a table of words is read from the disk only where it is used
        verbose=False,
    )


def _to_eight_bits(folder: Path) -> None:
    """That halves a reader's time. The narrower range keeps older processors from overflowing."""
    quantize_dynamic(
        folder / NETWORK,
        folder / "small.onnx",
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
        use_external_data_format=True,
    )
    (folder / "small.onnx").replace(folder / NETWORK)
    (folder / f"{NETWORK}.data").unlink()


def _agree(kind: Kind, original: Model, converted: Model) -> bool:
    """Whether an embedder or a cross-encoder gives the same results once it is converted."""

    def results(model: Model, texts: list[str]) -> Any:
        if kind is Kind.EMBEDDER:
            return [model.vectors(texts, "", question=False), model.vectors(texts, "query: ", question=True)]
        return model.logits([(_PROBES[0], text) for text in texts])

    return all(
        numpy.allclose(results(original, texts), results(converted, texts), atol=_TOLERANCE)
        for texts in (_PROBES[:1], _PROBES[1:], [_LONG_PROBE])
    )


def _empty(folder: Path) -> None:
    for file in folder.iterdir():
        file.unlink()


def main(kind: str, name: str, folder: str) -> None:
    """If it fails, it prints why."""
    gc.set_threshold(100_000, 50)
    warnings.simplefilter("ignore")
    logging.disable()
    model = None
    try:
        model = TorchModel(Kind(kind), name)
        convert(model, Path(folder))
    except Exception as error:  # noqa: BLE001 - the worker passes it on
        print(described(error), flush=True)
        os._exit(1 if model else DID_NOT_LOAD)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
