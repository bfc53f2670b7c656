"""Embeds passages in the background. All its progress is in the graph, so it resumes wherever it stopped."""

import logging
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress, islice
from math import fsum
from statistics import fmean
from typing import NamedTuple

from neo4j.exceptions import ClientError

from doxa.core.errors import DoxaError
from doxa.core.text import hash_of
from doxa.language.words import UNSPACED
from doxa.models.runner import ModelError, Runner, Vector
from doxa.recall.cypher_files import cypher
from doxa.store.database import SHARED, Connection, Database
from doxa.store.migration import change_schema
from doxa.store.rows import rows_as

_log = logging.getLogger(__name__)

CATCH_UP = 64
"""A recall first embeds its space's waiting passages, if there are no more than this."""
RETRY_SECONDS = 30.0
_STEP_PASSAGES, _BATCH_CHARS = 1024, 8_000
_IDLE_SECONDS = 1.0
_QUIET_SECONDS, _LONGEST_PAUSE_SECONDS = 0.3, 3
_PROBE = "The quick brown fox keeps 3 notes about Zo\u00eb in \u4eac\u90fd."
_QUESTIONS = ["Which team won the final?", "How do I renew a passport?", "What did the dentist charge?"]
_NO_ANSWERS = ["The soup needs more salt.", "Granite forms as magma cools.", "We moved the server to a new rack."]
_UNSPACED_QUESTIONS = ["哪支球队赢得了决赛", "怎样更新护照", "歯医者の料金はいくらでしたか"]
_UNSPACED_NO_ANSWERS = ["这碗汤需要再加点盐", "岩浆冷却后形成花岗岩", "サーバーを新しいラックに移しました"]
_SAME_MODEL = 0.9999


class Model(NamedTuple):
    id: str
    name: str
    size: int
    earlier: dict[str, int]
    """The other models that passages may have, with their sizes."""
    unrelated: float
    """The cosine that it gives unrelated texts: near 0 for some models, 0.7 for others."""
    unrelated_unspaced: float
    """The same for Chinese and Japanese, which all look much alike to a model that knows only English."""

    def reading(self, question: str) -> "Model":
        """The model with the baseline that suits the script of this question."""
        unspaced = len(re.findall(f"[{UNSPACED}]", question))
        return self._replace(unrelated=self.unrelated_unspaced) if 4 * unspaced > len(question) else self

    def nearness(self, cosine: float) -> float:
        """The cosine on a scale from 0 for unrelated texts to 1 for equal ones."""
        return round((cosine - self.unrelated) / max(1 - self.unrelated, 1e-6), 6)


class StoredModel(NamedTuple):
    id: str
    name: str
    size: int
    probe: Vector
    whole_texts: bool | None
    """Whether it is known that none of its vectors was made from a text that was cut off at the model's length."""


class _Passage(NamedTuple):
    handle: str
    words: str
    """With these, a statement confirms that the handle has not been given to another node meanwhile."""
    text: str


def stored_models(connection: Connection) -> list[StoredModel]:
    """Every model that the store has used, the current one first."""
    return rows_as(StoredModel, connection.run(cypher("models"), space=SHARED))


def _dot(one: Vector, other: Vector) -> float:
    return fsum(a * b for a, b in zip(one, other, strict=True))


def _batches(passages: list[_Passage]) -> list[list[_Passage]]:
    """Texts of like length go together, since the model pads each to the longest."""
    batches, room = list[list[_Passage]](), 0
    for passage in sorted(passages, key=lambda each: len(each.text)):
        if len(passage.text) >= room:
            batches.append([])
            room = _BATCH_CHARS
        batches[-1].append(passage)
        room -= len(passage.text)
    return batches


class Embedder:
    def __init__(self, database: Database, runner: Runner, name: str | None) -> None:
        self._database, self.runner, self._name = database, runner, name
        self.model: Model | None = None
        self.trouble: str | None = "the embedding model is still loading" if name else "DOXA_EMBEDDING_MODEL is none"
        """Why there is no model."""
        self._failed: dict[str, float] = {}
        """For each passage that the model has failed on, when to try it again."""
        self._working = threading.Lock()
        self._stopping, self._load_attempted = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="doxa-embed", daemon=True)
        self._starting = threading.Lock()
        self._requests: set[object] = set()
        self._last_request = 0.0

    def start(self) -> None:
        with self._starting:
            if self._name and not self._thread.ident:
                self._thread.start()

    def wait_for_model(self, seconds: float) -> None:
        self.start()
        if self._name:
            self._load_attempted.wait(seconds)

    def stop(self) -> None:
        self._stopping.set()

    @contextmanager
    def during_request(self) -> Iterator[None]:
        """Marks a request as under way, so that background work leaves the cores to it."""
        self._requests.add(request := object())
        try:
            yield
        finally:
            self._requests.remove(request)
            self._last_request = time.monotonic()

    @property
    def configured(self) -> bool:
        return bool(self._name)

    @property
    def is_loading(self) -> bool:
        return self._thread.is_alive() and not self._load_attempted.is_set()

    @property
    def has_recent_request(self) -> bool:
        """Whether a request has just been answered."""
        return time.monotonic() < self._last_request + _QUIET_SECONDS

    def backlog(self, connection: Connection) -> int:
        """How many passages wait to be embedded. With no model, those are the ones that have no vector at all."""
        earlier = self.model.earlier if self.model else {}
        (row,) = connection.run(cypher("backlog"), models=["", *earlier])
        return int(row["passages"])

    def embed_question(self, model: Model, text: str) -> Vector:
        return self.runner.embed(model.name, [text], question=True)[0]

    def catch_up(self, connection: Connection, model: Model, space: str, seconds: float) -> bool:
        """Whether the space has all its vectors afterwards. A large backlog gets that many seconds."""
        deadline = time.monotonic() + seconds
        while waiting := self._waiting(connection, model, space, CATCH_UP + 1, []):
            if (len(waiting) > CATCH_UP and time.monotonic() >= deadline) or self._database.shortage():
                return False
            read_again = self._working.locked() or self._failed  # some may be done meanwhile, or not to be tried
            with self._working:
                batch = waiting[:CATCH_UP]
                if read_again:
                    batch = self._waiting(connection, model, space, CATCH_UP, list(self._failed))
                done = self._embed(connection, model, batch)
            if len(waiting) <= CATCH_UP:  # what others write from now on is not in this snapshot
                return not any(each.handle in self._failed for each in waiting)
            if not done:
                return False
        return True

    def _run(self) -> None:
        while not self._stopping.is_set():
            pause = _IDLE_SECONDS
            try:
                if not self.model:
                    self.load()
                if self._step():
                    pause = 0
            except ModelError as error:
                self._give_up(f"the embedding model {self._name} did not load ({error})")
                pause = RETRY_SECONDS
            except DoxaError:
                pass  # Neo4j is away, which /healthz reports, or its disk is full
            except Exception:  # noqa: BLE001 - the thread must outlive a fault
                if not self._stopping.is_set():
                    _log.exception("Embedding failed, and will be tried again.")
                self._load_attempted.set()
                pause = RETRY_SECONDS
            self._stopping.wait(pause)

    def _give_up(self, trouble: str) -> None:
        if trouble != self.trouble and not self._stopping.is_set():
            _log.warning("Recall goes by keywords and the graph alone: %s.", trouble)
        self.model, self.trouble = None, trouble
        self._load_attempted.set()

    def load(self) -> None:
        """A model is known by its name and by what it makes of one text, so changed weights count as another."""
        name = self._name or ""
        (probe,) = self.runner.embed(name, [_PROBE])
        unrelated = fmean(self._cosines(name, _QUESTIONS, _NO_ANSWERS))
        unspaced = max(self._cosines(name, _UNSPACED_QUESTIONS, _UNSPACED_NO_ANSWERS))
        with self._database.connect() as connection:
            known = stored_models(connection)
            alike = (each for each in known if (each.name, each.size) == (name, len(probe)))
            same = (each.id for each in alike if _dot(probe, each.probe) > _SAME_MODEL)
            id = next(same, None) or hash_of(name, [round(each, 3) for each in probe])[:12]
            self._create_index(len(probe))
            connection.run(cypher("adopt_model"), id=id, name=name, size=len(probe), probe=probe, wholeTexts=True)
        if known and known[0].id != id:
            _log.info("%s gives other vectors than %s did, so everything is embedded again.", name, known[0].name)
        earlier = {each.id: each.size for each in known if each.id != id}
        self.model, self.trouble = Model(id, name, len(probe), earlier, unrelated, unspaced), None
        self._load_attempted.set()

    def _cosines(self, name: str, questions: list[str], texts: list[str]) -> list[float]:
        vectors = self.runner.embed(name, texts)
        return [_dot(one, other) for one in self.runner.embed(name, questions, True) for other in vectors]

    def _create_index(self, size: int) -> None:
        try:
            change_schema(self._database, [cypher("vector_index", size=str(size))])
        except ClientError:
            raise ModelError(f"Neo4j cannot index its vectors of size {size}") from None

    def _step(self) -> bool:
        """Embeds some of what waits, and says whether there was any."""
        with self._database.connect() as connection:
            current = stored_models(connection)[0]
            if not (model := self.model) or current.id != model.id:
                self._give_up(f"another server on this Neo4j has since started with the model {current.name}")
                self._stopping.set()
                return False
            if not current.whole_texts:
                self._requeue_cut_passages(connection, model)
            with self._working:
                self._failed = {handle: retry for handle, retry in self._failed.items() if retry > time.monotonic()}
                waiting = self._waiting(connection, model, None, _STEP_PASSAGES, list(self._failed))
        for batch in _batches(waiting):
            if not self.await_quiet():
                break
            self._database.require_room()
            with self._database.connect() as connection, self._working:
                self._embed(connection, model, batch)
        return bool(waiting)

    def _requeue_cut_passages(self, connection: Connection, model: Model) -> None:
        """An older store or backup has vectors for just the start of long passages. Only those are made again."""
        statement = cypher("unembedded", spaces="all")
        stream = connection.stream(statement, space=SHARED, models=[model.id], limit=sys.maxsize, skip=[])
        while batch := rows_as(_Passage, list(islice(stream, _STEP_PASSAGES))):
            too_long = self.runner.too_long(model.name, [each.text for each in batch])
            rows = [{"handle": each.handle, "words": each.words} for each in compress(batch, too_long)]
            connection.restart_time_limit()  # this may take longer than a request is given
            connection.run(cypher("embed_again"), space=SHARED, rows=rows)
        connection.run(cypher("mark_model"), space=SHARED, ids=[model.id], wholeTexts=True)

    def await_quiet(self) -> bool:
        """Waits for a pause between requests, but not for long. Gives False if it is time to stop."""
        deadline = time.monotonic() + _LONGEST_PAUSE_SECONDS
        while self._requests or time.monotonic() < self._last_request + _QUIET_SECONDS:
            if time.monotonic() > deadline or self._stopping.wait(_QUIET_SECONDS / 3):
                break
        return not self._stopping.is_set()

    def _waiting(
        self, connection: Connection, model: Model, space: str | None, limit: int, skip: list[str]
    ) -> list[_Passage]:
        statement = cypher("unembedded", spaces="all" if space is None else "one")
        rows = connection.run(statement, models=["", *model.earlier], space=space, limit=limit, skip=skip)
        return rows_as(_Passage, rows)

    def _embed(self, connection: Connection, model: Model, passages: list[_Passage]) -> int:
        """Gives how many got a vector. A text that the model fails on holds up no other."""
        try:
            vectors = self.runner.embed(model.name, [each.text for each in passages]) if passages else []
            if not all(map(any, vectors)):
                raise ModelError("a vector of zeros")
        except ModelError:
            if len(passages) > 1:
                self.runner.embed(model.name, [_PROBE])  # raises if it is the model that is at fault
                return sum(self._embed(connection, model, [each]) for each in passages)
            self._failed[passages[0].handle] = time.monotonic() + RETRY_SECONDS
            return 0
        stale = [f"vector{size}" for size in set(model.earlier.values()) - {model.size}]
        stored = [
            {"handle": each.handle, "words": each.words, "vector": vector}
            for each, vector in zip(passages, vectors, strict=True)
        ]
        if stored:
            vector = f"vector{model.size}"
            connection.run(
                cypher("store_vectors"), space=SHARED, rows=stored, model=model.id, property=vector, stale=stale
            )
        return len(stored)
