"""The searches that find candidates for a recall. They are all one statement, `search.cypher`."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from doxa.core import attempts
from doxa.core.entity_names import entries
from doxa.core.errors import Code, DoxaError
from doxa.core.paths import sought_under
from doxa.core.text import check_name, fold
from doxa.core.time import BEGINNING, FOREVER, Instant, Period
from doxa.core.timeline.time_filters import When
from doxa.language.sentences import Span
from doxa.models.runner import Vector
from doxa.queries.entities.lookup import name_matches
from doxa.queries.filters import BELIEVED, ClaimFilter, name_key, visibility
from doxa.queries.inference.class_filters import ClassMembers
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.traversal.reachable import Explorer, Leg
from doxa.queries.views import ClaimView, position, scope_of, tasks_of, view_of
from doxa.recall.cypher_files import cypher
from doxa.recall.embedding import Model
from doxa.recall.question import MemoryKind, Question
from doxa.recall.signal_weights import Signal
from doxa.recall.space_statistics import COUNTED, lucene
from doxa.store.codec import read_time
from doxa.store.rows import Row

PASSAGES_PER_SEARCH = 60
"""How many passages the search by keywords and the search by meaning each give, at least."""
EXACT = 1500
"""A space with no more passages than this is searched without the vector index, which only approximates."""
WHOLE = 150
"""A space with no more passages than this is read whole, which takes less time than the searches that it spares."""
_REACHES = (1.25, 5, 25)
"""How many the vector index is asked for in turn, as multiples of what the search takes."""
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


class Removal(NamedTuple):
    """That an edit took an observation out of its document."""

    since: Instant
    successor: str | None
    """The part that is most like it, among those that the edit put in."""


class Turn(NamedTuple):
    """What ranking needs to know of an observation."""

    speaker: str | None
    session: str | None
    position: str
    tags: list[str]
    has_claims: bool

    @property
    def observed_at(self) -> Instant:
        return int(self.position[:15], 16) + BEGINNING


class Quotation(NamedTuple):
    """The words of an observation that answer a question, in their sentence."""

    observation: ObservationView
    span: Span
    sentence_span: Span

    @property
    def text(self) -> str:
        return self.observation.text[slice(*self.span)]

    @property
    def sentence(self) -> str:
        return self.observation.text[slice(*self.sentence_span)]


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
    """Itself, or those of its claims, that no longer hold and that the question is about."""
    outdated_spans: list[Span] = field(default_factory=list)
    """The parts of its text that no longer hold, whether or not the question is about them."""
    superseded_by: Quotation | None = None
    """Later text that answers the question otherwise."""
    current: list[ClaimView] | None = None
    """What holds now in their place, once `staleness.current_of` has been asked."""
    removal: Removal | None = None
    faded: bool = False

    @property
    def stale(self) -> bool:
        return bool(self.outdated or self.superseded_by or self.removal)


def best_first(candidates: list[Candidate]) -> list[Candidate]:
    """Of equals, claims come before observations and the newer first."""
    return sorted(candidates, key=lambda each: (each.score, each.claim is not None, each.id), reverse=True)


class CandidatePool:
    """The candidates of one recall. Each `by_...` method runs a search, and adds what it finds to `found`."""

    def __init__(
        self, snapshot: Snapshot, question: Question, model: Model | None, vector: Vector | None, complete: bool
    ) -> None:
        """`complete` says that the space's passages all have vectors."""
        self.complete = complete
        self.snapshot, self.question, self._model = snapshot, question, model if vector else None
        self.found: dict[str, Candidate] = {}
        self.truncated = False
        self._views: dict[str, ObservationView | None] = {}
        self.least_cosine = 0.0
        """That of the last passage found by meaning, if more were left. It stands for an unrelated passage's."""
        request, where = question.request, question.request.where
        self.claims = MemoryKind.CLAIM in request.kinds
        self.observations = MemoryKind.OBSERVATION in request.kinds and question.statistics.has_observations
        self._scopes = self._index_scopes()
        self._size = max(PASSAGES_PER_SEARCH, 2 * request.first)
        self._tried: set[str] = set()
        statuses = BELIEVED if where.statuses is None else where.statuses
        self.visible = visibility(question.when, statuses)
        self._either_way = {**self.visible, "along": [""], "against": [""]}
        around = self._neighbourhood() if where.near else None
        typed = ClaimFilter(subject_type=where.subject_type, object_type=where.object_type)
        members = ClassMembers(snapshot, typed, question.when)
        self.truncated |= members.truncated
        named = (
            name_matches(snapshot, [entry for path in where.paths for entry in entries(path)]) if where.paths else []
        )
        self._files = [match.entity.id for match in named]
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
            "observed": [[position(edge, "") for edge in each] for each in _observed(request.when)],
            "distrust": "trust" in question.statistics.features,
            "cold": "tiers" not in question.statistics.features or question.reaches_cold,
            "vector": vector,
            "model": self._model.id if self._model else None,
            "property": f"vector{len(vector or ())}",
        }
        self._exhausted = around == {} or not self._scopes or not question.statistics.passages
        """Whether all that passes the filters has been found."""

    def _index_scopes(self) -> list[str]:
        """The parts of the search indexes to look in."""
        space = self.snapshot.space
        if self.question.request.where.outcomes:
            return [tasks_of(space)]
        scopes = []
        if self.claims:
            scopes.append(scope_of(space, claims=True))
        if self.observations:
            scopes.append(scope_of(space, claims=False))
        return scopes

    def _neighbourhood(self) -> dict[str, str]:
        """The entities whose claims lie within that many hops."""
        where, explorer = self.question.request.where, Explorer(self.snapshot)
        try:
            explorer.enter(where.near or "", [Leg(self._either_way, where.hops - 1, {})])
        except DoxaError as error:
            if error.code is not Code.NOT_FOUND:
                raise
        self.truncated |= explorer.truncated
        return explorer.names

    def views_of(self, ids: Iterable[str | None]) -> list[ObservationView | None]:
        """These observations in full. Each is read once in a recall."""
        ids = list(ids)
        if unread := [id for id in ids if id and id not in self._views]:
            self._views.update(zip(unread, observations_by_id(self.snapshot, unread), strict=True))
        return [self._views[id] if id else None for id in ids]

    def by_text(self, meaning: bool, keywords: bool) -> None:
        """In a large space, Neo4j searches the vector index while the keywords' results are read."""
        if meaning and self._model and self.complete and self.question.statistics.passages <= WHOLE:
            self._read_whole(self._model)
            return
        first, *others = (self._keyword_queries() if keywords else []) or [""]
        with self._searching_vector_index() if meaning and first else nullcontext():
            matches = self._search_passages(keywords=[first]) if first else []
            if meaning:
                self.by_meaning()
        for query in others:
            if not matches or len(self.found) < self.question.request.first:
                matches = self._search_passages(keywords=[query])

    def _read_whole(self, model: Model) -> None:
        """Afterwards, no search has anything to add."""
        rows = self._search(_MOST_PASSAGES, embeddedBy=[model.id], inAnyOrder=True)
        self._exhausted = True
        if len(rows) >= self._size // 2:
            self.least_cosine = model.nearness(nlargest(self._size, _cosines(rows))[-1])

    def by_keywords(self) -> None:
        self.by_text(meaning=False, keywords=True)

    def _keyword_queries(self) -> list[str]:
        """To try in turn. Passages with none but common terms are many and slow to rank, so they come last."""
        counts, rarity = self.question.statistics.counts, self.question.rarity
        rare = [term for term, count in counts.items() if 0 < count < COUNTED]
        common = [term for term, count in counts.items() if count == COUNTED]
        if rare and common and 2 * sum(map(rarity.__getitem__, common)) <= max(map(rarity.__getitem__, rare)):
            return [lucene(self._scopes, rare, common), lucene(self._scopes, rare + common)]
        return [lucene(self._scopes, rare + common)] if rare or common else []

    def by_meaning(self) -> None:
        """It asks the vector index for more and more until enough pass the filters, and in the end compares all."""
        if not self._model or self._exhausted:
            return
        enough, small = max(self._size // 4, self.question.request.first), self._is_small
        rows = [] if small else self._from_vector_index(self._model, enough)
        if not rows:
            rows = self._search_passages(embeddedBy=[self._model.id])
        if len(rows) >= (self._size // 2 if small else enough):
            self.least_cosine = self._model.nearness(min(_cosines(rows)))

    def _from_vector_index(self, model: Model, enough: int) -> list[Row]:
        """Empty unless that many different memories pass the filters."""
        for reach in _REACHES:
            statement, parameters = self._nearest(model, reach)
            (found,) = self.snapshot.run(statement, **parameters)
            rows = self._search_passages(nearest=found["nearest"])
            if _distinct_memories(rows) >= enough:
                return rows
        return []

    def _searching_vector_index(self) -> AbstractContextManager[None]:
        """Begins the first search that `by_meaning` will ask of the index, if it is going to."""
        if not self._model or self._exhausted or self._is_small:
            return nullcontext()
        statement, parameters = self._nearest(self._model, _REACHES[0])
        return self.snapshot.ahead(statement, **parameters)

    def _nearest(self, model: Model, reach: float) -> tuple[str, dict[str, object]]:
        statement = cypher("nearest", within="space" if len(self._scopes) > 1 else "scope", size=str(model.size))
        parameters = {name: self._given[name] for name in ("vector", "model", "scopes")}
        return statement, parameters | {"reach": int(reach * self._size)}

    @property
    def _is_small(self) -> bool:
        return self.question.statistics.passages <= EXACT

    def by_time(self, period: Period) -> None:
        """Searches by keywords and by meaning again, among the observations of one period."""
        given, least = self._given, self.least_cosine
        observed = [[position(edge, "") for edge in period]]
        self._given = given | {"claims": False, "observed": observed, "known": []}  # they must pass these filters too
        self.by_keywords()
        if self._is_small:
            self.by_meaning()
        self._given, self.least_cosine = given, least

    def by_period(self, period: Period) -> None:
        """The latest observations of that period, whatever they say."""
        edges = [position(edge, "") for edge in period]
        self.truncated |= len(self._search(self._size, between=[edges])) == self._size

    def by_speakers(self, speakers: Collection[str]) -> None:
        """Their latest observations, whatever they say."""
        self._search(self._size, speakers=sorted(speakers))

    def by_terms(self, terms: Collection[str]) -> None:
        """A search by other keywords than the question's."""
        if terms:
            self._search_passages(keywords=[lucene(self._scopes, sorted(terms))])

    def by_paths(self) -> None:
        words = sought_under(self.snapshot.space, self.question.request.where.paths)
        queries = [" ".join(words[at : at + _CLAUSES]) for at in range(0, len(words), _CLAUSES)]
        self._search(self._size, pathWords=queries)
        self.by_entities(self._files, self._size)

    def by_entities(self, entities: Collection[str], each: int) -> list[Candidate]:
        """Gives those that are new."""
        rows = self._search(each, entities=list(entities), hop=self._either_way) if entities else []
        return [self.found[row["memory"]["id"]] for row in rows]

    def by_ids(self, ids: Collection[str]) -> None:
        if wanted := sorted(set(ids) - self.found.keys() - self._tried):
            self._tried.update(wanted)
            self._search(len(wanted), ids=wanted)

    def _search_passages(self, **way: object) -> list[Row]:
        """It reads on if the passages of a few long observations have taken most of the places."""
        limit = self._size
        while True:
            rows = self._search(limit, **way)
            if len(rows) != limit or limit >= _MOST_PASSAGES or _distinct_memories(rows) >= self._size // 2:
                return rows
            limit *= 4

    def _search(self, limit: int, **way: object) -> list[Row]:
        """`way` has the parameter of one branch of `_found.cypher`.

        The candidates come as one list in one row, which the driver reads several times faster than many rows.
        """
        if self._exhausted:
            return []
        parameters = {"known": list(self.found)} | self._given | way
        (result,) = self.snapshot.run(cypher("search"), limit=limit, **parameters)
        rows: list[Row] = result["candidates"]
        for row in rows:
            memory = row["memory"]
            if memory["id"] not in self.found:
                self.found[memory["id"]] = self._candidate(memory)
            known = self.found[memory["id"]].passages
            for passage in row["passages"]:
                key = passage["start"], passage["words"]
                if key not in known:
                    known[key] = self._passage(passage)
        return rows

    def _candidate(self, memory: Row) -> Candidate:
        faded = bool(memory["faded"])
        if "version" in memory:
            return Candidate(memory["id"], view_of(memory["version"], self.snapshot.revision), None, faded=faded)
        turn = Turn(
            memory["speakerKey"], memory["session"], memory["position"], memory["tags"] or [], memory["hasClaims"]
        )
        removal = memory["removal"] and Removal(read_time(memory["removal"]["since"]), memory["removal"]["successor"])
        return Candidate(memory["id"], None, turn, removal=removal, faded=faded)

    def _passage(self, row: Row) -> Passage:
        cosine = self._model.nearness(row["cosine"]) if self._model and row["cosine"] is not None else 0
        return Passage(
            row["words"].split(), cosine, row["start"], row["end"], bool(row["tellsTime"]), bool(row["asks"])
        )


def _cosines(rows: list[Row]) -> list[float]:
    return [passage["cosine"] for row in rows for passage in row["passages"]]


def _distinct_memories(rows: list[Row]) -> int:
    return len({row["memory"]["id"] for row in rows})


def _observed(when: When | None) -> list[tuple[Instant, Instant]]:
    """When an observation may have happened. For an instant, that is then or earlier."""
    if not when:
        return [(BEGINNING, FOREVER)]
    if when.within.end == when.within.start + 1:
        return [(BEGINNING, when.within.end)]
    ranges = []
    for box in when.boxes:  # an observation is a period of one instant, so its end bounds its start too
        start = max(box.min_start, box.min_end - 1, BEGINNING)
        end = max(min(box.max_start + 1, box.max_end), BEGINNING)
        ranges.append((start, end))
    return ranges
