"""What a language model is shown beside a piece of text, so that it can tell who "she" is and where "there" is."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doxa.core.entity_names import shared_entry
from doxa.core.text import fold
from doxa.core.timeline.time_filters import at
from doxa.ingest.cypher_files import cypher
from doxa.language.words import STOP_WORDS, terms
from doxa.queries import claim_text
from doxa.queries.claims.details import known_claims
from doxa.queries.claims.search import Search
from doxa.queries.entities.lookup import name_matches
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_before, observations_by_id
from doxa.queries.views import ClaimView

TURNS, TURN_CHARS = 10, 600
CLAIMS, _CLAIM_CHARS = 15, 200
_ENTITIES, _CLAIMS_OF_EACH = 5, 100
_NAMES, _NAME_WORDS = 200, 3


class Turn(NamedTuple):
    id: str
    """Of its observation."""
    speaker: str
    text: str


class Known(NamedTuple):
    id: str
    """Of its claim."""
    subject: str
    predicate: str
    target: str


class Context(NamedTuple):
    turns: tuple[Turn, ...] = ()
    """In the order in which they were said."""
    claims: tuple[Known, ...] = ()


def turn_of(observation: ObservationView, end: int | None = None) -> Turn:
    """On one line, so that it cannot pass for another turn. A long one keeps the words that are nearest the next."""
    text = observation.text[:end]
    words = text[-TURN_CHARS:].split()
    if len(text) > TURN_CHARS and len(words) > 1:
        words[0] = "\u2026"
    return Turn(observation.id, " ".join((observation.speaker or "user").split()), " ".join(words))


class ContextReader:
    def __init__(self, snapshot: Snapshot, may_show: Callable[[str], bool], automatic: bool) -> None:
        """`may_show` says whether another source's turns may be sent.

        If nobody has asked for the reading, it gives only what was stored while `DOXA_LLM_AUTO` was on.
        """
        self._snapshot, self._may_show, self._automatic = snapshot, may_show, automatic
        self._shown: dict[str, ObservationView] = {}
        """Every turn that it has given, as it was then."""

    def around(self, observation: ObservationView, start: int, end: int) -> Context:
        """For a piece of an observation."""
        earlier = observations_before(self._snapshot, observation, TURNS)
        allowed = self._allowed([each.id for each in earlier if not each.quarantined and each.stale_since is None])
        earlier = [
            each
            for each in earlier
            if each.id in allowed and (each.source == observation.source or self._may_show(each.source))
        ]
        self._shown.update((each.id, each) for each in earlier)
        turns = [*map(turn_of, earlier), *([turn_of(observation, start)] if start else [])]
        texts = [observation.text[start:end], *(each.text for each in reversed(turns))]
        return Context(tuple(turns), tuple(map(_known, self._nearest(observation, texts))))

    def gone(self, latest: Snapshot, ids: set[str]) -> set[str]:
        """Those of these turns and claims that no longer stand as it gave them."""
        turns, claims = ids & self._shown.keys(), ids - self._shown.keys()
        standing = {
            each.id
            for each in observations_by_id(latest, list(turns))
            if each and not (each.withdrawn or each.quarantined) and each.text == self._shown[each.id].text
        }
        found = known_claims(latest, claims) if claims else {}
        return ids - standing - {id for id, each in found.items() if each.status in BELIEVED}

    def _allowed(self, ids: list[str]) -> set[str]:
        if not (self._automatic and ids):
            return set(ids)
        return {row["id"] for row in self._snapshot.run(cypher("marked_for_chat"), ids=ids)}

    def _nearest(self, observation: ObservationView, texts: list[str]) -> list[ClaimView]:
        """What was believed then of the speaker and of those who are named. The first of the texts counts most."""
        names = list(dict.fromkeys([fold(observation.speaker or "user"), *_names_in(texts)]))[:_NAMES]
        rank = {entry: n for n, name in enumerate(names) for entry in (name, shared_entry(name))}
        matches = sorted(name_matches(self._snapshot, rank, 1), key=lambda each: rank[each.entry])
        found: dict[str, ClaimView] = {}
        for entity in list(dict.fromkeys(each.entity.id for each in matches))[:_ENTITIES]:
            search = Search(self._snapshot, ClaimFilter(entity), at(observation.observed_at))
            for each in search.find(_CLAIMS_OF_EACH, newest_first=True):
                if len(claim_text.wording(each)) <= _CLAIM_CHARS and not each.context:
                    found.setdefault(each.id, each)
        said, before = set(terms(texts[0])), set(terms(" ".join(texts[1:])))

        def nearness(claim: ClaimView) -> tuple[int, int]:
            own = terms(claim_text.sentence(claim))
            return len(said.intersection(own)), len(before.intersection(own))

        allowed = self._allowed(list(found))
        return sorted((each for each in found.values() if each.id in allowed), key=nearness, reverse=True)[:CLAIMS]


def _known(claim: ClaimView) -> Known:
    parts = claim.ends()[0].name, claim.predicate, claim_text.target(claim)
    return Known(claim.id, *(" ".join(each.split()) for each in parts))


def _names_in(texts: list[str]) -> Iterator[str]:
    """Every short run of words that starts with a capital, folded."""
    for text in texts:
        words = re.findall(r"\w+(?:[-'\u2019](?!s\b)\w+)*", text)
        for first, word in enumerate(words):
            if word[0].isupper() and word.lower() not in STOP_WORDS:
                yield from (fold(" ".join(words[first : first + count])) for count in range(_NAME_WORDS, 0, -1))
