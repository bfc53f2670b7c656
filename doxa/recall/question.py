"""What is asked, and what the words of a question name."""

import re
from dataclasses import dataclass, field
from enum import Enum
from math import log
from typing import NamedTuple

from doxa.core import limits
from doxa.core import when as times
from doxa.core.errors import bad_input
from doxa.core.mentions import Mention, time_in, without_times
from doxa.core.status import Status
from doxa.core.text import check_filled, digest, fold
from doxa.core.time import Instant
from doxa.core.when import When
from doxa.core.words import terms, words
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import scope_of
from doxa.recall.files import cypher
from doxa.recall.names import Named, anonymous, longest, possible_names

COUNTED = 2000
"""A term in more passages than this counts as common, without counting on."""
READ_CHARS = 2000
"""Of a longer question, the rest counts only as keywords."""
_ASKING_CHARS = 300
_SPEAKER_WORDS = 3
_ROLES = {"assistant": {"you"}, "user": {"i", "me", "my"}}


class MemoryKind(Enum):
    CLAIM = "CLAIM"
    OBSERVATION = "OBSERVATION"


@dataclass(frozen=True, slots=True)
class RecallFilter:
    statuses: frozenset[Status] | None = None
    speaker: str | None = None
    session: str | None = None
    source: str | None = None
    tags: tuple[str, ...] = ()
    near: str | None = None
    hops: int = 1

    def __post_init__(self) -> None:
        limits.at_most("Tags", len(self.tags), limits.TAGS, "Name fewer.")
        named = {"speaker": self.speaker, "session": self.session, "source": self.source, "near": self.near}
        for name, text in (*named.items(), *(("tag", each) for each in self.tags)):
            if text is not None:
                check_filled(name, text)
        if self.hops < 1:
            raise bad_input(f"hops is {self.hops}. Give 1 or more.")
        limits.at_most("hops", self.hops, limits.NEIGHBOURHOOD_HOPS, "Use traverse to go further.")


@dataclass(frozen=True, slots=True)
class Ask:
    text: str
    when: When | None = None
    kinds: frozenset[MemoryKind] = frozenset(MemoryKind)
    first: int = 10
    where: RecallFilter = field(default_factory=RecallFilter)
    rerank: bool = False
    floor: bool = True
    asked_at: Instant | None = None

    def __post_init__(self) -> None:
        check_filled("query", self.text, limits.QUESTION_CHARS)
        limits.check_page(self.first)
        limits.at_most("first", self.first, limits.RECALL_HITS, "Narrow the question, or use claims.")


class Question(NamedTuple):
    ask: Ask
    words: frozenset[str]
    rarity: dict[str, float]
    """The inverse document frequency, in this space, of each of its terms."""
    unknown: frozenset[str]
    """Its terms that the space does not hold."""
    entities: Named
    speakers: frozenset[str]
    """The speakers that it names, folded."""
    mention: Mention
    when: When
    """What a claim's period must meet."""
    about: Instant | None
    """The instant that it is about. None for the past in general."""
    about_now: bool
    passages: int
    mean_length: float
    distrust: bool

    def as_said(self) -> str:
        """Speakers say "I" of themselves, so that is nearer to their words. A claim would name them."""
        names = sorted(self.speakers - set(self.entities.values()) - _ROLES.keys(), key=len, reverse=True)
        if not names or self.words <= {word for name in names for word in words(name)}:
            return self.ask.text
        pattern = rf"\b(?:{'|'.join(map(re.escape, names))})\b(['\u2019]s)?"
        return re.sub(pattern, lambda found: "my" if found[1] else "I", self.ask.text, flags=re.IGNORECASE)

    def asking(self) -> str:
        """What it asks, apart from about whom and when."""
        return " ".join(without_times(anonymous(self.ask.text[:READ_CHARS], self.entities.values())).split())[
            :_ASKING_CHARS
        ]

    @property
    def hash(self) -> str:
        return digest(fold(self.ask.text))


def lucene(scopes: list[str], found: list[str]) -> str:
    """Terms hold only letters, digits, + and #, and none of those is special between quotes."""
    either = " ".join(f'"{term}"' for term in found)
    return f"+scope:({' '.join(scopes)})^0 +words:({either})"


def understand(snapshot: Snapshot, ask: Ask) -> Question:
    wanted = list(dict.fromkeys(terms(ask.text)))[: limits.QUESTION_TERMS]
    scopes = [scope_of(snapshot.space, each) for each in (True, False)]
    queries = [lucene(scopes, [term]) for term in wanted]
    names, said = possible_names(ask.text[:READ_CHARS]), frozenset(words(ask.text))
    roles = [role for role, pronouns in _ROLES.items() if said & pronouns][:1]
    speakers = [name for name in names if name.count(" ") < _SPEAKER_WORDS] + roles
    size, length, features, named, speakers, counts = snapshot.run(
        cypher("survey"), names=names, speakers=speakers, queries=queries, most=COUNTED
    )[0]
    counts = [max(count, size // 4) if count == COUNTED else min(count, size) for count in counts]
    rarity = {term: log(1 + (size - count + 0.5) / (count + 0.5)) for term, count in zip(wanted, counts, strict=True)}
    unknown = frozenset(term for term, count in zip(wanted, counts, strict=True) if not count)

    mention = time_in(ask.text[:READ_CHARS], snapshot.now if ask.asked_at is None else ask.asked_at)
    when, about = _time(ask, mention, snapshot.now)
    return Question(
        ask, said, rarity, unknown, longest(named), frozenset(speakers), mention, when, about, about == snapshot.now,
        size, max(1, length / max(1, size)), "trust" in features,
    )  # fmt: skip


def _time(ask: Ask, mention: Mention, now: Instant) -> tuple[When, Instant | None]:
    """The caller's `when` is a filter. A time in the question only lets the claims of that time in, beside today's."""
    asked = ask.when.within if ask.when and ask.when is not times.ANYTIME else mention.period
    if ask.when:
        when = ask.when
    elif mention.period:
        when = times.during(mention.period)
        when = when._replace(boxes=when.boxes + times.at(now).boxes)
    else:
        when = times.ANYTIME if mention.past else times.at(now)
    if asked and not asked.start <= now < asked.end:
        return when, asked.end - 1 if asked.end <= now else asked.start
    return when, None if mention.past and when is times.ANYTIME else now
