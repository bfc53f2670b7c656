"""Stands in for Doxa's model process, and looks vectors up. A text that the table lacks goes to the real model."""

import os
from pathlib import Path

import numpy

from benchmarks.compare.vectors import Table, made_up
from doxa.models import worker

TABLE = "BENCHMARK_VECTORS"
"""The setting that names the table. Without it, vectors are made up."""


class Lookup(worker.Models):
    def __init__(self) -> None:
        super().__init__()
        self._vector = Table(Path(os.environ[TABLE])).get if os.environ.get(TABLE) else made_up

    def vectors(self, name: str, texts: list[str], question: bool) -> list[numpy.ndarray]:
        real = super().vectors
        return [real(name, [text], question)[0] if (own := self._vector(text)) is None else own for text in texts]


if __name__ == "__main__":
    worker.main(Lookup())
