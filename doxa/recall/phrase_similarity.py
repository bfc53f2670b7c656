"""How near in meaning short phrases are: what a question asks, its words, and the names of predicates."""

from array import array
from collections.abc import Collection
from functools import cache
from operator import mul

from doxa.core.properties import Ontology
from doxa.core.text import hash_of
from doxa.ingest.commit.builtin_ontology import builtin_ontology
from doxa.language.words import spoken
from doxa.models.runner import ModelError, Runner
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.embedding import Model
from doxa.store.caches import CacheKind
from doxa.store.database import SHARED

_VECTORS = CacheKind["array[float]"](8192)
"""By the model's id and the phrase's digest. The same few phrases come up in most questions."""


def predicate_phrases(claim: ClaimView, ontology: Ontology) -> list[str]:
    """Its predicate in words, and the inverse if there is one."""
    return [spoken(name) for name in (claim.property, ontology[claim.property].inverse) if name]


@cache
def builtin_phrases() -> frozenset[str]:
    """The built-in predicates in words. They are nobody's text, so all spaces share their vectors."""
    return frozenset(map(spoken, builtin_ontology().iris))


class PhraseSimilarity:
    """With no model, or one that fails, nothing is like anything."""

    def __init__(self, snapshot: Snapshot, runner: Runner, model: Model | None) -> None:
        self._runner, self._model = runner, model
        self._caches, self._space = snapshot.connection.database.caches, snapshot.space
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
        keys = {phrase: (model.id, hash_of(phrase)) for phrase in sorted(phrases - self._known.keys())}
        for phrase, key in keys.items():
            if vector := self._caches.get(_VECTORS, self._owner(phrase), key):
                self._known[phrase] = vector
        if missing := [phrase for phrase in keys if phrase not in self._known]:
            try:
                vectors = self._runner.embed(model.name, missing, question=True)
            except ModelError:
                return False
            for phrase, made in zip(missing, vectors, strict=True):
                self._known[phrase] = array("f", made)
                self._caches.put(_VECTORS, self._owner(phrase), self._known[phrase], keys[phrase])
        return True

    def _owner(self, phrase: str) -> str | None:
        return SHARED if phrase in builtin_phrases() else self._space
