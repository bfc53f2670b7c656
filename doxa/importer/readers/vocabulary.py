"""What a reader knows of the ontology of the space that it reads for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from doxa.core import limits
from doxa.core.text import fold_predicate


@dataclass(frozen=True, slots=True)
class Vocabulary:
    predicates: Mapping[str, str] = field(default_factory=dict)
    """The name for each folded spelling."""
    classes: Mapping[str, str] = field(default_factory=dict)
    """Likewise."""
    iris: Mapping[str, str] = field(default_factory=dict)
    """Of each predicate's name."""
    textual: Collection[str] = ()
    """The names of the predicates whose values must be text."""
    dated: Collection[str] = ()
    """The names of those whose values must be days or instants."""

    def takes_text(self, predicate: str) -> bool:
        return self._is_among(predicate, self.textual)

    def takes_date(self, predicate: str) -> bool:
        return self._is_among(predicate, self.dated)

    def _is_among(self, predicate: str, names: Collection[str]) -> bool:
        if not names or len(predicate) > limits.NAME_CHARS:
            return False
        return self.predicates.get(fold_predicate(predicate)) in names
