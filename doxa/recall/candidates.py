"""The legs that find candidates. Every one of them ends in the same filter, `_wanted.cypher`."""

from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core import attempts
from doxa.core.entity_names import entries
from doxa.core.errors import Code, DoxaError
from doxa.core.ids import Kind
from doxa.core.paths import sought_under
from doxa.core.text import check_name, fold
from doxa.core.time import BEGINNING, FOREVER, Instant, Period
from doxa.core.timeline.time_filters import When
from doxa.models.runner import Vector
from doxa.queries.entities.lookup import bearer_rows
from doxa.queries.filters import BELIEVED, ClaimFilter, name_key, visibility
from doxa.queries.inference.class_filters import Members
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Explorer, Leg
from doxa.queries.views import ClaimView, position, scope_of, tasks_of, view_of
from doxa.recall.embedding import Model
from doxa.recall.files import cypher
from doxa.recall.profiles import Signal
from doxa.recall.question import MemoryKind, Question
from doxa.recall.survey import COUNTED, lucene
from doxa.store.rows import Row

LEG = 60
"""How many passages each of the keyword and meaning legs gives, at least."""
EXACT = 1500
"""A space with no more passages than this is searched without the vector index, which only approximates."""
_REACHES = (1.25, 5, 25)
"""How many the vector index is asked for in turn, as multiples of what the leg takes."""
_MOST_PASSAGES = 5000
_CLAUSES = 500
"""In one Lucene query."""


@dataclass(slots=True, eq=False)
class Passage:
    terms: list[str]
    cosine: float
    start: int | None
    end: int | None
    tells_time: bool
    asks: bool


class Turn(NamedTuple):
    speaker: str | None
    session: str | None
    position: str
    tags: list[str]
    has_claims: bool

    @property
    def observed_at(self) -> Instant:
        return int(self.position[:15], 16) + BEGINNING


@dataclass(slots=True, eq=False)
class Candidate:
    """Exactly one of `claim` and `turn` is set."""

    id: str
    claim: ClaimView | None
    turn: Turn | None
    passages: dict[object, Passage] = field(default_factory=dict)
    best: Passage | None = None
    signals: dict[Signal, float] = field(default_factory=dict)
    score: float = 0
    outdated: list[ClaimView] = field(default_factory=list)
    """Itself, or those of its claims, that no longer hold."""
    current: list[ClaimView] | None = None
    """What holds now in their place, once `staleness.current_of` has been asked."""

    @property
    def stale(self) -> bool:
        return bool(self.outdated)


class Pool:
    def __init__(
        self, snapshot: Snapshot, question: Question, model: Model | None, vector: Vector | None, complete: bool
    ) -> None:
        """`complete` says that the space's passages all have vectors."""
        self.complete = complete
        self.snapshot, self.question, self._model = snapshot, question, model if vector else None
        self.found: dict[str, Candidate] = {}
        self.truncated = False
        self.least_cosine = 0.0
        """Of the meaning leg, if that was cut short: about where the space's unrelated passages end."""
        ask, where = question.ask, question.ask.where
        self.claims = MemoryKind.CLAIM in ask.kinds
        self.observations = MemoryKind.OBSERVATION in ask.kinds and question.survey.has_observations
        self._scopes = [scope_of(snapshot.space, each) for each in [True] * self.claims + [False] * self.observations]
        if where.outcomes:
            self._scopes = [tasks_of(snapshot.space)]
        self._size = max(LEG, 2 * ask.first)
        self._tried: set[str] = set()
        statuses = BELIEVED if where.statuses is None else where.statuses
        self.visible = visibility(question.when, statuses)
        self._either_way = {**self.visible, "along": [""], "against": [""]}
        around = self._neighbourhood() if where.near else None
        typed = ClaimFilter(subject_type=where.subject_type, object_type=where.object_type)
        members = Members(snapshot, typed, question.when)
        self.truncated |= members.truncated
        named = bearer_rows(snapshot, [entry for path in where.paths for entry in entries(path)]) if where.paths else []
        self._files: list[str] = [entity[0] for *_, entity in named]
        """The entities that the paths name."""
        conditions = attempts.condition_words(where.conditions)
        self._given = {
            **members.parameters(),
            "hop": self.visible,
            "claims": self.claims,
            "observations": self.observations,
            "scopes": self._scopes,
            "anyStatus": statuses >= BELIEVED,
            "around": around and list(around),
            "aroundNames": around and [fold(name) for name in around.values()],
            "byOrigin": bool(
                where.speaker or where.session or where.source or where.tags or where.agent or where.paths
            ),
            "agent": where.agent and check_name("agent", where.agent),
            "paths": list(where.paths),
            "files": self._files,
            "outcomes": [each.name for each in where.outcomes],
            "conditions": conditions,
            "conditionNames": [word[: attempts.NAME_CHARS] for word in conditions],
            "nameChars": attempts.NAME_CHARS,
            "speaker": name_key("speaker", where.speaker),
            "session": where.session,
            "source": name_key("source", where.source),
            "tags": list(where.tags),
            "observed": [[position(edge, "") for edge in each] for each in _observed(ask.when)],
            "distrust": "trust" in question.survey.features,
            "cold": "tiers" not in question.survey.features or question.reaches_cold,
            "vector": vector,
            "model": self._model.id if self._model else None,
            "property": f"vector{len(vector or ())}",
        }
        self._empty = around == {} or not self._scopes or not question.survey.passages

    def _neighbourhood(self) -> dict[str, str]:
        """The entities whose claims lie within that many hops."""
        where, explorer = self.question.ask.where, Explorer(self.snapshot)
        try:
            explorer.enter(where.near or "", [Leg(self._either_way, where.hops - 1, {})])
        except DoxaError as error:
            if error.code is not Code.NOT_FOUND:
                raise
        self.truncated |= explorer.truncated
        return explorer.names

    def by_text(self, meaning: bool, keywords: bool) -> None:
        """In a large space, Neo4j works on the two legs at once."""
        queries = self._keyword_queries() if keywords else []
        with ExitStack() as stack:
            if queries and meaning and self._model and self.question.survey.passages > EXACT and not self._empty:
                first = {"limit": self._size, "query": queries[0]}
                stack.enter_context(self.snapshot.ahead(cypher("by_keywords"), **self._given | first))
            if meaning:
                self.by_meaning()
            if keywords:
                self.by_keywords()

    def by_keywords(self) -> None:
        for query in self._keyword_queries():
            if self._leg(cypher("by_keywords"), query=query) and len(self.found) >= self.question.ask.first:
                return

    def _keyword_queries(self) -> list[str]:
        """To try in turn. Passages with none but common terms are many and slow to rank, so they come last."""
        counts, rarity = self.question.survey.counts, self.question.rarity
        rare = [term for term, count in counts.items() if 0 < count < COUNTED]
        common = [term for term, count in counts.items() if count == COUNTED]
        if rare and common and 2 * sum(map(rarity.__getitem__, common)) <= max(map(rarity.__getitem__, rare)):
            return [lucene(self._scopes, rare, common), lucene(self._scopes, rare + common)]
        return [lucene(self._scopes, rare + common)] if rare or common else []

    def by_meaning(self) -> None:
        """It widens until enough pass the filters, in the end by comparing every vector."""
        if not self._model:
            return
        size, rows, enough = str(self._model.size), list[Row](), max(self._size // 4, self.question.ask.first)
        index = cypher("by_meaning", nearest="space" if len(self._scopes) > 1 else "scope", size=size)
        for reach in () if self.question.survey.passages <= EXACT else _REACHES:
            rows = self._leg(index, reach=int(reach * self._size))
            if len({fields[0] for fields, _ in rows}) >= enough:
                break
        else:
            rows = self._leg(cypher("by_meaning", nearest="exact"))
        if len(rows) >= (self._size // 2 if self.question.survey.passages <= EXACT else enough):
            self.least_cosine = self._model.nearness(min(passages[0][1] for _, passages in rows))

    def by_time(self, period: Period) -> None:
        """The same two legs again, among the observations of one period."""
        given, least = self._given, self.least_cosine
        self._given = given | {"claims": False, "observed": [[position(edge, "") for edge in period]]}
        self.by_keywords()
        if self.question.survey.passages <= EXACT:
            self.by_meaning()
        self._given, self.least_cosine = given, least

    def by_paths(self) -> None:
        words = sought_under(self.snapshot.space, self.question.ask.where.paths)
        queries = [" ".join(words[at : at + _CLAUSES]) for at in range(0, len(words), _CLAUSES)]
        self._run(cypher("by_paths"), queries=queries, limit=self._size)
        self.by_entities(self._files, self._size)

    def by_entities(self, entities: Collection[str], each: int) -> list[Candidate]:
        """Gives those that are new."""
        given = {"entities": list(entities), "hop": self._either_way, "limit": each, "known": list(self.found)}
        rows = self._run(cypher("by_entities"), **given) if entities else []
        return [self.found[fields[0]] for fields, _ in rows]

    def by_ids(self, ids: Collection[str]) -> None:
        if wanted := sorted(set(ids) - self.found.keys() - self._tried):
            self._tried.update(wanted)
            self._run(cypher("by_ids"), ids=wanted)

    def _leg(self, statement: str, **more: object) -> list[Row]:
        """It reads on if the passages of a few long observations have taken most of the places."""
        limit = self._size
        while len(rows := self._run(statement, limit=limit, **more)) == limit < _MOST_PASSAGES:
            if len({fields[0] for fields, _ in rows}) >= self._size // 2:
                break
            limit *= 4
        return rows

    def _run(self, statement: str, **more: object) -> list[Row]:
        """The rows come as one list, which the driver reads several times faster."""
        rows: list[Row] = [] if self._empty else self.snapshot.run(statement, **self._given | more)[0][0]
        for fields, passages in rows:
            if not (candidate := self.found.get(id := fields[0])):
                if id.startswith(Kind.CLAIM):
                    candidate = Candidate(id, view_of(fields, self.snapshot.revision), None)
                else:
                    candidate = Candidate(id, None, Turn(fields[1], fields[2], fields[3], fields[4] or [], fields[5]))
                self.found[id] = candidate
            for words, cosine, start, end, tells_time, asks in passages:
                if (start, words) not in candidate.passages:
                    cosine = self._model.nearness(cosine) if self._model and cosine is not None else 0
                    candidate.passages[start, words] = Passage(
                        words.split(), cosine, start, end, bool(tells_time), bool(asks)
                    )
        return rows


def _observed(when: When | None) -> list[tuple[Instant, Instant]]:
    """When an observation may have happened. For an instant, that is then or earlier."""
    if not when:
        return [(BEGINNING, FOREVER)]
    if when.within.end == when.within.start + 1:
        return [(BEGINNING, when.within.end)]
    return [(max(box[0], box[2] - 1, BEGINNING), max(min(box[1] + 1, box[3]), BEGINNING)) for box in when.boxes]
