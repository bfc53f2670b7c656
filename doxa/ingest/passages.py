"""What recall searches: a passage for each wording of a claim, and for each part of an observation.

They are stored with their keywords in the same commit, and embedded later. They never change otherwise, so embedding
takes no lock that a writer wants.
"""

import re
from collections.abc import Mapping

from doxa.core.mentions import tells_time
from doxa.core.properties import Ontology
from doxa.core.words import passages, spoken, terms
from doxa.core.workspace import Version
from doxa.queries.views import scope_of
from doxa.store.delta import Delta, Properties

_VALUE_CHARS = 1000
_ASKS = re.compile("[?\uff1f]")


class Passages:
    def __init__(self, space: str, delta: Delta) -> None:
        self._space, self._delta = space, delta
        self.count = self.terms = 0

    def add_claim(self, id: str, version: Version, ontology: Ontology, names: Mapping[str, str]) -> None:
        """Denials are found through what they deny."""
        triple, value = version.triple, version.wording.value
        if not triple.negated:
            target = names[triple.object] if value is None else str(value)
            parts = [
                names[triple.subject],
                spoken(triple.property),
                target,
                f"({triple.context})" * bool(triple.context),
            ]
            text = " ".join(filter(None, parts))
            inverse = spoken(ontology[triple.property].inverse or "")
            self._add(id, f"{text} {inverse}", {"scope": scope_of(self._space, True), "text": text[:_VALUE_CHARS]})

    def add_observation(self, id: str, text: str) -> None:
        for start, end in passages(text):
            span = {
                "start": start,
                "end": end,
                "tellsTime": tells_time(text[start:end]) or None,
                "asks": _ASKS.search(text, start, end) and True,
            }
            self._add(id, text[start:end], {"scope": scope_of(self._space, False), **span})

    def _add(self, id: str, text: str, properties: Properties) -> None:
        found = terms(text)
        self.count += 1
        self.terms += len(found)
        node = self._delta.node(
            None, "Passage", {"space": self._space, "model": "", "words": " ".join(found), **properties}
        )
        self._delta.edge(node, "INDEXES", id)
