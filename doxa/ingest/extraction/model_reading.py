"""One reading by a language model: what it is asked about each piece, and the claims that its answers come to."""

import logging
from collections import Counter
from collections.abc import Set
from functools import cached_property

from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.cypher_files import cypher
from doxa.ingest.extraction.lexicon import english
from doxa.ingest.extraction.model_checks import Checks, Entailments
from doxa.ingest.extraction.model_context import Context, ContextReader
from doxa.ingest.extraction.model_predicates import Predicates
from doxa.ingest.extraction.model_prompt import Piece, Question, meanings_of, question_about
from doxa.ingest.extraction.model_proposals import Drop, Proposals
from doxa.models.runner import ModelError
from doxa.ontology.glosses import glosses_of
from doxa.queries.ontology.documents import ontology_documents
from doxa.queries.snapshot import Snapshot

_log = logging.getLogger(__name__)


class ModelReading:
    def __init__(self, snapshot: Snapshot, reader: ContextReader | None, entailments: Entailments | None) -> None:
        """With no reader each piece is sent alone. With no `entailments` every claim is left for a reviewer."""
        self._ontology, self._reader, self._entailments = snapshot.ontology, reader, entailments
        self._documents = tuple(each.document for each in ontology_documents(snapshot))
        used = (row["name"] for row in snapshot.run(cypher("predicates")))
        self._predicates = Predicates(self._ontology, meanings_of(self._ontology, self._documents), used)
        self._contexts: dict[tuple[str, int], Context] = {}
        self.dropped = Counter[Drop]()

    def question(self, piece: Piece) -> Question:
        context = self._reader.around(*piece) if self._reader else Context()
        self._contexts[piece.observation.id, piece.start] = context
        return question_about(piece, context, self._predicates.meanings, self._predicates.has_room)

    def claims_in(self, piece: Piece, answer: list[object], people: Set[str]) -> list[ClaimInput]:
        """`people` are the folded names of those who speak in its session."""
        context = self._contexts[piece.observation.id, piece.start]
        proposals = Proposals(piece, context, self._ontology, self._predicates, people)
        claims = proposals.claims_in(answer)
        self.dropped += proposals.dropped
        if claims and self._entailments:
            try:
                Checks(piece, context, self._ontology, self._glosses).judge(claims, self._entailments)
            except ModelError as error:
                _log.warning("The language model's claims wait for review, since they cannot be checked: %s.", error)
                self._entailments = None
        return claims

    @cached_property
    def _glosses(self) -> dict[str, str]:
        return {each.predicate: each.hypothesis for each in glosses_of(self._ontology, self._documents, english())}
