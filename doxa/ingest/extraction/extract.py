"""`extract`: claims from observations that are already stored, so that no fault of an extractor can lose one.

They are read with no lock held. The commit then checks that each observation still stands as it was read.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache

from doxa.core import limits
from doxa.core.belief.trust import UNRATED, Trust
from doxa.core.capacity import Capacity
from doxa.core.errors import Code, DoxaError, bad_input, unavailable
from doxa.core.text import fold, hash_of
from doxa.core.timeline.statements import RULES
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.transaction import Receipt
from doxa.ingest.cypher_files import cypher
from doxa.ingest.extraction import model_requests
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.ingest.extraction.by_rules import claims_in_stored
from doxa.ingest.extraction.model_context import ContextReader
from doxa.ingest.extraction.model_prompt import Piece, pieces_of
from doxa.ingest.extraction.model_reading import ModelReading
from doxa.ingest.extraction.results import FOR_CHAT, UNREAD, Found, Results, drafts_of
from doxa.ingest.extraction.selection import Selection, Target
from doxa.ingest.extraction.tally import Failure, Tally
from doxa.language.extraction.own_words import by_machine
from doxa.models.chat import Chat, configured_chat
from doxa.models.chat_reply import ChatFailure
from doxa.models.runner import ModelError
from doxa.queries.belief.sources import sources
from doxa.queries.ontology.documents import ontology_documents
from doxa.queries.snapshot import open_snapshot
from doxa.queries.texts.observations import ObservationView

PAGE_SECONDS = 20.0
"""After this long it starts on nothing more, and commits what it has."""
PAGE_PIECES = 400


class Extractor(Enum):
    RULES = "RULES"
    LOCAL = "LOCAL"
    MODEL = "MODEL"


def extract(
    request: Request, capacity: Capacity, local: LocalModels, target: Target, by: Extractor, again: bool = False
) -> tuple[Receipt, Tally]:
    request.connection.rollback()  # a dry run earlier in the request still holds its lock
    extraction = _Extraction(request, Selection(open_snapshot(request.connection, request.space), target))
    if by is Extractor.RULES:
        return extraction.commit(list(extraction.by_rules()), RULES)
    if by is Extractor.LOCAL:
        if not local.model:
            raise bad_input("The local models are off. Unset DOXA_ENTAILMENT_MODEL and DOXA_EMBEDDING_MODEL.")
        try:
            with capacity.place(model_requests.QUOTA):
                found = list(extraction.by_local_models(local, lambda: None))
        except ModelError as error:
            raise unavailable(f"The model {local.model} failed ({error}).") from None
        return extraction.commit(found, local.model)
    chat = configured_chat()
    with capacity.place(model_requests.QUOTA):
        found = list(extraction.by_model(chat, again, extraction.reading(local, lambda: None, automatic=False)))
    return extraction.commit(found, extractor_name(chat))


def send_in_background(request: Request, target: Target, local: LocalModels, give_way: Callable[[], object]) -> Tally:
    """One page, for the language model."""
    chat = configured_chat()
    request.connection.restart_time_limit()
    extraction = _Extraction(request, Selection(open_snapshot(request.connection, request.space), target))
    if found := list(extraction.by_model(chat, False, extraction.reading(local, give_way, automatic=True))):
        return extraction.commit(found, extractor_name(chat), waiting_by=FOR_CHAT)[1]
    extraction.tally.count_once(extraction.later)
    return extraction.tally


def read_in_background(
    request: Request, ids: list[str], local: LocalModels, give_way: Callable[[], object]
) -> list[str]:
    """Gives the observations that it has dealt with. It raises ModelError if a model fails."""
    selection = Selection(open_snapshot(request.connection, request.space), Target(ids, None, None))
    extraction = _Extraction(request, selection)
    found = list(extraction.by_local_models(local, give_way))
    if any(each.claims or each.refuted for each in found):
        extraction.commit(found, local.model or "", waiting_by=UNREAD)
    return [id for id in ids if id not in extraction.later]


def proposed_by_model(
    request: Request, capacity: Capacity, chat: Chat, target: Target
) -> tuple[list[tuple[str, list[ClaimInput]]], Tally]:
    """For a run of consolidation, which stores nothing by itself. Nobody asked for it, so no other turn is sent."""
    snapshot = open_snapshot(request.connection, request.space)
    extraction = _Extraction(request, Selection(snapshot, target))
    with capacity.place(model_requests.QUOTA):
        found = extraction.by_model(chat, False, ModelReading(snapshot, None, None))
        return [(each.observation.id, each.claims) for each in found], extraction.tally


def extractor_name(chat: Chat) -> str:
    return chat.settings.model if fold(chat.settings.model) != RULES else f"{chat.settings.model} (a model)"


class _Extraction:
    def __init__(self, request: Request, selection: Selection) -> None:
        self._request, self._selection, self._snapshot = request, selection, selection.snapshot
        self.tally, self._trust = Tally(next=selection.next), cache(self._trust_in)
        self.later = set[str]()
        """The observations that the next page will finish."""
        self._context: ContextReader | None = None
        for id, error in selection.missing.items():
            self.tally.failed[id] = Failure(error.code, error.message)

    def by_rules(self) -> Iterator[Found]:
        deadline, count = time.monotonic() + PAGE_SECONDS, 0
        for each in [each for each in self._selection.observations if self._may_read(each)]:
            if self.tally.read and (time.monotonic() > deadline or count > limits.BATCH_SIZE):
                self._stop_at(each)
                return
            claims = self._by_rules(each)
            count += len(claims)
            self.tally.read.add(each.id)
            yield Found(each, claims)

    def _by_rules(self, observation: ObservationView) -> list[ClaimInput]:
        return claims_in_stored(observation, self._snapshot.ontology)

    def by_local_models(self, local: LocalModels, give_way: Callable[[], object]) -> Iterator[Found]:
        snapshot, readable = self._snapshot, list(filter(self._may_read, self._selection.observations))
        documents = tuple(each.document for each in ontology_documents(snapshot))
        vocabulary, deadline = local.vocabulary(snapshot.ontology, documents), time.monotonic() + PAGE_SECONDS
        for each in readable:
            if self.tally.read and time.monotonic() > deadline:
                self._stop_at(each)
                break
            self.tally.read.add(each.id)
            if by_machine(each.speaker, each.metadata):
                continue
            by_rules = self._by_rules(each)
            reading = local.read(each.text, each.speaker or "user", each.observed_at, by_rules, vocabulary, give_way)
            drafts = drafts_of(snapshot.space, each, by_rules)
            yield Found(
                each,
                reading.claims,
                refuted=[own for own in drafts if own.claim in reading.refuted],
            )
        snapshot.connection.restart_time_limit()

    def reading(self, local: LocalModels, give_way: Callable[[], object], automatic: bool) -> ModelReading:
        def entailments(pairs: list[tuple[str, str]]) -> list[float]:
            give_way()
            return local.runner.entailments(local.model or "", pairs)

        self._context = ContextReader(self._snapshot, self._may_show, automatic)
        return ModelReading(self._snapshot, self._context, entailments if local.model else None)

    def by_model(self, chat: Chat, again: bool, reading: ModelReading) -> Iterator[Found]:
        snapshot, tally = self._snapshot, self.tally
        marks = {hash_of(snapshot.space, "read", chat.settings.model, each.observation.id, each.start): each
                 for each in self._pieces()}  # fmt: skip
        taken = set() if again else {row["hash"] for row in snapshot.run(cypher("taken_keys"), hashes=list(marks))}
        tally.read_before = {marks[hash].observation.id for hash in taken}
        due = {hash: piece for hash, piece in marks.items() if hash not in taken}
        sessions = {each.observation.session for each in due.values() if each.by_machine}
        people = {
            name: set(snapshot.run(cypher("session_speakers"), session=name)[0]["speakers"])
            for name in sessions
            if name
        }
        questions = ((each.observation.id, reading.question(each)) for each in due.values())
        answers, tally.gave_up = model_requests.ask_in_turn(chat, questions, PAGE_SECONDS)
        for (mark, piece), answer in zip(due.items(), answers, strict=False):
            id, session = piece.observation.id, piece.observation.session
            tally.read.add(id)
            if isinstance(answer, ChatFailure):
                tally.failed.setdefault(id, Failure(answer.code, answer.message))
                continue
            yield Found(piece.observation, reading.claims_in(piece, answer, people.get(session or "", set())), mark)
        tally.dropped += reading.dropped
        for unread in list(due.values())[len(answers) :][:1]:
            self._stop_at(unread.observation, unread.start)

    def _pieces(self) -> list[Piece]:
        pieces = list[Piece]()
        for each in filter(self._may_read, self._selection.observations):
            pieces += (piece for piece in pieces_of(each) if piece.end > self._selection.start_in(each))
            if len(pieces) > PAGE_PIECES:
                self._stop_at(pieces[PAGE_PIECES].observation, pieces[PAGE_PIECES].start)
                break
        return pieces[:PAGE_PIECES]

    def _stop_at(self, observation: ObservationView, start: int = 0) -> None:
        self.tally.next = self._selection.cursor_at(observation, start)
        self.later = self._selection.ids_from(observation)

    def _may_read(self, observation: ObservationView) -> bool:
        """Its claims will be its source's, so the caller must be able to speak as that."""
        is_gone = observation.withdrawn or observation.stale_since is not None
        if is_gone or observation.quarantined or observation.note_name:  # the "I" of a note is an agent
            self.tally.skipped.add(observation.id)
            return False
        if refusal := self._refusal(observation.source):
            self.tally.failed[observation.id] = refusal
        return not refusal

    def _may_show(self, source: str) -> bool:
        """An untrusted source must not choose the names in another's claims."""
        return not (self._refusal(source) or self._trust(source).untrusted)

    def _refusal(self, source: str) -> Failure | None:
        caller = self._request.connection.caller
        try:
            if not caller.owns(source):
                caller.require_source(source, self._trust(source), self._trust(caller.name))
        except DoxaError as error:
            if error.code is not Code.FORBIDDEN:
                raise
            return Failure(error.code, error.message)
        return None

    def _trust_in(self, source: str) -> Trust:
        return next((each.trust for each in sources(self._snapshot, 1, name=source)), UNRATED)

    def commit(self, found: Sequence[Found], extractor: str, waiting_by: str | None = None) -> tuple[Receipt, Tally]:
        receipt = Results(self._request, self.tally, self._context).commit(found, extractor, waiting_by)
        self.tally.count_once(self.later)
        return receipt, self.tally
