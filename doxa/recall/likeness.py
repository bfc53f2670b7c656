"""How near in meaning short phrases are: what a question asks, its words, and the names of predicates."""

from array import array
from collections.abc import Collection
from operator import mul

from doxa.core.properties import Ontology
from doxa.core.text import digest
from doxa.core.words import spoken
from doxa.models.runner import ModelError, Runner
from doxa.queries.views import ClaimView
from doxa.recall.embedding import Model

_CACHED = 8192
_vectors: dict[tuple[str, str], "array[float]"] = {}
"""The same few phrases come up in most questions."""


def wordings(claim: ClaimView, ontology: Ontology) -> list[str]:
    """Its predicate in words, and the inverse if there is one."""
    return [spoken(name) for name in (claim.property, ontology[claim.property].inverse) if name]


class Likeness:
    """With no model, or one that fails, nothing is like anything."""

    def __init__(self, runner: Runner, model: Model | None) -> None:
        self._runner, self._model = runner, model
        self._known: dict[str, array[float]] = {}

    def between(self, ones: Collection[str], others: Collection[str]) -> dict[tuple[str, str], float]:
        """Rounded, since a vector's last digits depend on the batch that it was made in."""
        if not (model := self._model) or not ones or not others or not self._learn(model, {*ones, *others}):
            return {(one, other): 0 for one in ones for other in others}
        known = self._known
        return {
            (one, other): round(model.nearness(sum(map(mul, known[one], known[other]))), 3)
            for one in ones
            for other in others
        }

    def _learn(self, model: Model, phrases: set[str]) -> bool:
        keys = {phrase: (model.id, digest(phrase)) for phrase in sorted(phrases - self._known.keys())}
        self._known.update((phrase, vector) for phrase, key in keys.items() if (vector := _vectors.get(key)))
        if missing := [phrase for phrase in keys if phrase not in self._known]:
            try:
                vectors = self._runner.embed(model.name, missing, question=True)
            except ModelError:
                return False
            if len(_vectors) > _CACHED:
                _vectors.clear()
            for phrase, made in zip(missing, vectors, strict=True):
                self._known[phrase] = _vectors[keys[phrase]] = array("f", made)
        return True
