"""One recall from end to end: it reads the question, finds candidates and ranks them."""

import time
from collections.abc import Sequence
from functools import partial

from doxa.models.runner import ModelError, Runner, Vector
from doxa.queries import claim_text
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import observations_by_id
from doxa.queries.texts.remarks import WEIGHTS, tuned
from doxa.recall.answering.text_answers import read_turns, take_known_doubt
from doxa.recall.candidates import Candidate, CandidatePool, best_first
from doxa.recall.embedding import RETRY_SECONDS, Embedder, Model
from doxa.recall.fading import without_faded
from doxa.recall.graph_activation import GraphActivation
from doxa.recall.phrase_similarity import PhraseSimilarity
from doxa.recall.question import READ_CHARS, Question, RecallRequest, read_question
from doxa.recall.ranking import rank
from doxa.recall.reader import Reader
from doxa.recall.recalled import Recalled
from doxa.recall.signal_weights import PROFILES, RecallProfile, Signal, Weights

_LEAD_CHARS = 200


class Recaller:
    """It starts and stops nothing. The embedder, the reader and the runner belong to the `Service`."""

    def __init__(
        self,
        embedder: Embedder,
        reader: Reader,
        rerank_runner: Runner,
        rerank_model: str | None,
        model_wait_seconds: float,
    ) -> None:
        self.embedder, self._rerank_runner, self._rerank_model = embedder, rerank_runner, rerank_model
        self.reader = reader
        self.model_wait_seconds = model_wait_seconds
        """A recall waits this long for a model to load, and then goes on without it."""
        self._rerank_failure, self._rerank_again_at = "", 0.0

    @property
    def rerank_trouble(self) -> str:
        """Why the last attempt to rerank failed, if it did a short while ago."""
        return self._rerank_failure if time.monotonic() < self._rerank_again_at else ""

    def recall(
        self,
        snapshot: Snapshot,
        request: RecallRequest,
        profile: RecallProfile = RecallProfile.BALANCED,
        changes: Weights | None = None,
    ) -> Recalled:
        """If consolidation has tuned the space's weights, those take the place of the BALANCED profile's."""
        question, degraded = read_question(snapshot, request), list[str]()
        own = (
            tuned(snapshot, WEIGHTS)
            if profile is RecallProfile.BALANCED and "tunings" in question.statistics.features
            else {}
        )
        weights = PROFILES[profile] | {Signal[name]: weight for name, weight in own.items()} | (changes or {})
        model, vector = self.meaning(snapshot, question, degraded) if weights[Signal.MEANING] else (None, None)
        pool = CandidatePool(snapshot, question, model, vector, complete=bool(vector) and not degraded)
        degraded += question.left_out()
        similarity = PhraseSimilarity(snapshot, self.embedder.runner, model)
        shortlist, graph = rank(
            pool, weights, similarity, partial(self._rerank, pool, degraded) if request.rerank else None
        )
        recalled = Recalled(pool, graph, similarity, shortlist[: request.first], weights, degraded)
        if question.request.answerable:
            if request.read and self.reader.model:
                read_turns(recalled, self.reader, self.model_wait_seconds)
            take_known_doubt(recalled)
        recalled.hits = without_faded(recalled, best_first(list({*shortlist, *recalled.hits}))[: request.first])
        return recalled

    def meaning(
        self, snapshot: Snapshot, question: Question, degraded: list[str]
    ) -> tuple[Model | None, Vector | None]:
        """The model and the question's vector, if they are to be had. What is missing is added to `degraded`."""
        if not question.statistics.passages:
            return None, None
        embedder, text = self.embedder, question.as_said()
        embedder.wait_for_model(self.model_wait_seconds)
        if not (model := embedder.model):
            degraded.append(f"It went by keywords and the graph alone: {embedder.trouble}.")
            return None, None
        try:
            behind = question.statistics.has_unembedded or model.earlier
            if behind and not embedder.catch_up(
                snapshot.connection, model, snapshot.space, self.model_wait_seconds / 3
            ):
                degraded.append(
                    f"Some of this space waits to be embedded with {model.name}, and is found by keyword only. "
                    "A running `doxa serve` embeds it."
                )
            return model.reading(text), embedder.embed_question(model, text[:READ_CHARS])
        except ModelError as error:
            degraded.append(f"It went by keywords and the graph alone: the embedding model failed ({error}).")
            return None, None

    def _rerank(
        self, pool: CandidatePool, degraded: list[str], candidates: Sequence[Candidate], graph: GraphActivation
    ) -> list[float] | None:
        """The model sees a turn of a conversation with its speaker, after the end of the turn that it answers."""
        if not self._rerank_model:
            degraded.append("It was not reranked: DOXA_RERANKING_MODEL is none.")
        if failing := self.rerank_trouble:
            degraded.append(failing)
        if not self._rerank_model or not candidates or failing:
            return None
        previous_turns = {}
        for each in candidates:
            previous = graph.nearby_turns.get(each.id, {}).get(-1)
            if previous in pool.found:
                previous_turns[each.id] = previous
        wanted = [*(each.id for each in candidates if each.turn), *previous_turns.values()]
        said = {each.id: each for each in observations_by_id(pool.snapshot, wanted) if each}

        def text(each: Candidate) -> str:
            if each.claim:
                return claim_text.sentence(each.claim)
            own, before = said.get(each.id), said.get(previous_turns.get(each.id) or "")
            if not own:
                return ""  # it has just been erased
            start, end = (each.best.start, each.best.end) if each.best else (0, READ_CHARS)
            lead = f"{before.speaker or before.source}: {before.text[-_LEAD_CHARS:]} " if before and not start else ""
            return f"{lead}{own.speaker or own.source}: {own.text[start:end]}"

        try:
            return self._rerank_runner.rerank(
                self._rerank_model, pool.question.request.text[:READ_CHARS], list(map(text, candidates))
            )
        except ModelError as error:
            degraded.append(f"It was not reranked: {self._rerank_model} failed ({error}).")
            self._rerank_failure, self._rerank_again_at = degraded[-1], time.monotonic() + RETRY_SECONDS
            return None
