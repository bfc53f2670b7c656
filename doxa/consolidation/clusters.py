"""Groups of related observations: by their vectors, or with no model by their terms."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.run_context import RunContext, StepPostponed
from doxa.language.key_sentences import rarities
from doxa.language.words import terms
from doxa.queries.texts.observations import ObservationView
from doxa.recall.candidates import CandidatePool
from doxa.recall.embedding import Model
from doxa.recall.question import MemoryKind, RecallRequest, read_question

_CLOSE, _CLOSE_BY_TERMS = 0.4, 0.2
"""Two groups belong together if the mean nearness of their members is above this."""
_AT_ONCE, _NEIGHBOURS, _BUCKETS, _READ_CHARS = 2_000, 5, 2_048, 900
_MODEL_SECONDS, _EMBEDDING_SECONDS = 120, 60


def ready_model(context: RunContext) -> Model | None:
    """None if no model is set. One that is, but has not embedded the space yet, is worth waiting for."""
    embedder = context.resources.embedder
    embedder.wait_for_model(_MODEL_SECONDS)
    if embedder.configured and not embedder.model:
        context.notes.append(f"It went by keywords: {embedder.trouble}.")
    deadline = time.monotonic() + _EMBEDDING_SECONDS
    model = embedder.model
    if model and not embedder.catch_up(context.connection, model, context.snapshot.space, _EMBEDDING_SECONDS):
        if time.monotonic() >= deadline:
            raise StepPostponed("It waits until more of the space is embedded.")
        context.notes.append("Some texts could not be embedded, and are left out.")
    return model


class ObservationVectors:
    """Observations as unit vectors."""

    def __init__(self, context: RunContext, model: Model | None, new: Sequence[ObservationView]) -> None:
        self._context, self._model, self._vectors = context, model, dict[str, Any]()
        self.rarity = rarities(each.text for each in new)
        self._close = model.unrelated + _CLOSE * (1 - model.unrelated) if model else _CLOSE_BY_TERMS
        self._question = read_question(
            context.snapshot, RecallRequest("memory", kinds=frozenset({MemoryKind.OBSERVATION}), cold=True)
        )

    def add(self, said: Sequence[ObservationView]) -> None:
        import numpy

        if model := self._model:
            for start in range(0, len(said), 200):
                given = {"ids": [each.id for each in said[start : start + 200]], "property": f"vector{model.size}"}
                for row in self._context.snapshot.run(cypher("vectors"), model=model.id, **given):
                    self._vectors[row["id"]] = numpy.array(row["vector"] or [0] * model.size, "float32")
            return
        for each in said:
            vector = self._vectors[each.id] = numpy.zeros(_BUCKETS, "float32")
            for term in set(terms(each.text[:_READ_CHARS])):
                vector[crc32(term.encode()) % _BUCKETS] += self.rarity.get(term, 1)
            vector /= numpy.linalg.norm(vector) or 1

    def _mean(self, ids: Sequence[str]) -> Any:
        return sum(map(self._vectors.__getitem__, ids)) / len(ids)

    def closeness(self, one: Sequence[str], other: Sequence[str]) -> float:
        """Above 0 if the two groups belong together."""
        return float(self._mean(one) @ self._mean(other)) - self._close

    def clusters(self, ids: Sequence[str], largest: int) -> list[list[str]]:
        """By average linkage. One that is too large is split where it is loosest."""
        import numpy
        from scipy.cluster.hierarchy import linkage, to_tree
        from scipy.spatial.distance import squareform

        found = []
        for start in range(0, len(ids), _AT_ONCE):
            self._context.connection.pace()
            part = ids[start : start + _AT_ONCE]
            if len(part) == 1:
                found.append(list(part))
                continue
            vectors = numpy.stack([self._vectors[id] for id in part])
            distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
            waiting = [to_tree(linkage(distances, "average"))]
            while waiting:
                node = waiting.pop()
                if node.dist <= 1 - self._close and node.count <= largest:
                    found.append(sorted(part[at] for at in node.pre_order()))
                else:
                    waiting += (node.left, node.right)
        return sorted(found)

    def earlier(self, group: Sequence[ObservationView], new: set[str]) -> list[str]:
        """The nearest observations that are not new, from the same indexes as recall."""
        snapshot, question = self._context.snapshot, self._question
        if self._model:
            pool = CandidatePool(
                snapshot, question, self._model, self._mean([each.id for each in group]).tolist(), complete=True
            )
            pool.by_meaning()
        else:
            request = replace(question.request, text=" ".join(each.text[:_READ_CHARS] for each in group))
            pool = CandidatePool(snapshot, read_question(snapshot, request), None, None, complete=False)
            pool.by_keywords()
        return [id for id in pool.found if id not in new][:_NEIGHBOURS]
