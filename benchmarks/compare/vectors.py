"""Vectors that are ready before the clock starts. Graphiti's environment imports this too, so it needs only numpy."""

import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import numpy

SIZE = 384
_BATCH = 2048


class Table:
    """A model's vectors by text, kept from run to run."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.path, self._file = path, sqlite3.connect(path)
        self._file.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")

    def get(self, text: str) -> numpy.ndarray | None:
        row = self._file.execute("SELECT vector FROM vectors WHERE text = ?", (text,)).fetchone()
        return row and numpy.frombuffer(row[0], numpy.float32)

    def fill(self, texts: Iterable[str], embed: Callable[[list[str]], list[list[float]]]) -> None:
        missing = sorted(set(texts) - {text for (text,) in self._file.execute("SELECT text FROM vectors")})
        for batch in (missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)):
            vectors = map(bytes, numpy.array(embed(batch), numpy.float32))
            with self._file:
                self._file.executemany("INSERT INTO vectors VALUES (?, ?)", zip(batch, vectors, strict=True))


def made_up(text: str) -> numpy.ndarray:
    """The sum of a random vector for each word's first letters, so that texts which share words are near."""
    total = sum(map(_of_word, re.findall(r"\w+", text.lower())), _of_word(""))
    return total / numpy.linalg.norm(total)


@cache
def _of_word(word: str) -> numpy.ndarray:
    return numpy.random.default_rng(zlib.crc32(word[:4].encode())).standard_normal(SIZE, numpy.float32)
