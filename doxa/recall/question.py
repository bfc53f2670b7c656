"""What is asked, and what the words of a question name."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from doxa.core import limits
from doxa.core.attempts import AttemptOutcome, Conditions
from doxa.core.entity_names import USER
from doxa.core.errors import bad_input
from doxa.core.planner.status import Status
from doxa.core.text import check_filled, fold, hash_of
from doxa.core.time import Instant, Period
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.time_filters import When
from doxa.ingest.commit.screen import without_credentials
from doxa.language.overviews import overview_topic
from doxa.language.sentences import sentences
from doxa.language.statement_kinds import StatementKind, kind_asked_for
from doxa.language.time_mentions import Mention, period_alone, time_in, without_relative_times, without_times
from doxa.language.words import STOP_WORDS, terms, words
from doxa.queries.snapshot import Snapshot
from doxa.recall.given_names import by_given_name
from doxa.recall.names import Named, anonymous, capitalised, longest, possible_names, respelt
from doxa.recall.space_statistics import SpaceStatistics, space_statistics

READ_CHARS = 2000
"""Of a longer question, half as many are read at each end."""
BY_NAME = 0.4
_ASKING_CHARS = 300
_SPEAKER_WORDS = 3
_UNMARKED = re.compile(r"\b([Ww]h(?:at|o|ere|en)|[Hh]ow)s\b")
"""As in "whats my rent"."""
_POLITE = re.compile(
    r"\b((can|could|would|will) you( please)?( check| say| find)?|(tell|remind) me|you (remember|recall|know)|"
    r"(can|could|may) I ask|I wonder|I want to know)\b",
    re.IGNORECASE,
)
_FRAMING = re.compile(
    r"\b(how (many|much)( (total|different|more))?( (times?|days|weeks|months|years|hours))?|in total|"
    r"(kinds?|types?|sorts?) of|in the past|(some|any)(thing|one|body)|"
    rf"{_POLITE.pattern}|"
    r"our (previous|earlier|last) (conversation|chat))\b",
    re.IGNORECASE,
)
"""Words that make a question of a topic. The answer does not repeat them."""
_SAYING = frozenset(terms("say tell talk speak write mention know"))
_ROLES = {"assistant": {"you"}, USER: {"i", "me", "my"}}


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
    subject_type: str | None = None
    object_type: str | None = None
    agent: str | None = None
    paths: tuple[str, ...] = ()
    conditions: Conditions = field(default_factory=dict)
    outcomes: tuple[AttemptOutcome, ...] = ()
    """If there are any, only the tasks of such attempts are searched."""

    def __post_init__(self) -> None:
        limits.at_most("Tags", len(self.tags), limits.TAGS, "Name fewer.")
        named = {"speaker": self.speaker, "session": self.session, "source": self.source, "near": self.near}
        named["agent"] = self.agent
        for name, text in (*named.items(), *(("tag", each) for each in self.tags)):
            if text is not None:
                check_filled(name, text)
        if self.hops < 1:
            raise bad_input(f"hops is {self.hops}. Give 1 or more.")
        limits.at_most("hops", self.hops, limits.NEIGHBOURHOOD_HOPS, "Use traverse to go further.")


@dataclass(frozen=True, slots=True)
class RecallRequest:
    text: str
    when: When | None = None
    kinds: frozenset[MemoryKind] = frozenset(MemoryKind)
    first: int = 10
    where: RecallFilter = field(default_factory=RecallFilter)
    rerank: bool = False
    floor: bool = True
    asked_at: Instant | None = None
    favoured: str | None = None
    """An agent."""
    cold: bool = False
    """Cold memories count, whatever time it is about."""
    read: bool = True
    """Whether a model is to read the best turns for an answer."""
    answerable: bool = True
    """False if its text only has the right words to search for, or asks for an overview. Then no fact answers it."""

    def __post_init__(self) -> None:
        check_filled("query", self.text, limits.QUESTION_CHARS)
        limits.check_page(self.first)
        limits.at_most("first", self.first, limits.RECALL_HITS, "Narrow the question, or use claims.")


class Question(NamedTuple):
    request: RecallRequest
    words: frozenset[str]
    statistics: SpaceStatistics
    rarity: dict[str, float]
    """The inverse document frequency, in this space, of each of its terms."""
    entities: Named
    mention: Mention
    when: When
    """What a claim's period must meet."""
    about: Instant | None
    """The instant that it is about. None for the past in general, and for a time that was not understood."""
    about_now: bool
    only_period: Period | None = None
    """The period that it names, if it names nothing else: "What did we do yesterday?"."""
    given_chars: int = 0
    """Its length as it was asked. `request` has what is read of it."""
    user_name: str | None = None
    """The folded name by which it calls the user, who gave it as their own."""

    @property
    def speakers(self) -> frozenset[str]:
        """Those that it names, folded."""
        return self.statistics.speakers

    @property
    def only_speakers(self) -> frozenset[str]:
        """Those that it names, if it has no other topic: "What did Ada say?"."""
        named = self.speakers.difference(_ROLES)
        own = _SAYING.union(*map(terms, named))
        return named if named and own.issuperset(terms(_topic(self.request.text))) else frozenset()

    @property
    def names_entities(self) -> bool:
        """Whether it names an entity by more than "I"."""
        return any(name != USER or USER in self.words for name in self.entities.values())

    @property
    def reaches_cold(self) -> bool:
        """A question about another time than now is exact or historical, and an overview wants all of its topic."""
        request, mention = self.request, self.mention
        of_another_time = request.when or mention.period or mention.past or mention.unread
        return bool(request.cold or of_another_time or overview_topic(request.text))

    @property
    def bare(self) -> bool:
        """It has no topic, as in "What do you know about me?"."""
        return not _has_topic(_topic(self.request.text))

    @property
    def kind(self) -> StatementKind | None:
        """The kind of statement that it asks for by name, if any."""
        return kind_asked_for(_POLITE.sub(" ", self.request.text))

    def left_out(self) -> list[str]:
        """For `degradedReason`."""
        if self.given_chars <= READ_CHARS:
            return []
        return [
            f"Of the question's {self.given_chars:,} characters, only the first and last {READ_CHARS // 2:,} were read."
        ]

    def outer_sentences(self) -> list[str]:
        """Of a very long question, the first and the last. What is asked stands there, around what was pasted."""
        text = self.request.text
        if self.given_chars <= READ_CHARS and len(self.statistics.counts) < limits.QUESTION_TERMS:
            return []
        spans = list(sentences(text, wraps=lambda *_: False))
        return [text[start:end] for start, end in spans[:1] + spans[-1:]]

    def as_said(self) -> str:
        """The question with "I" for the speakers that it names, which is nearer to their own words.

        A speaker who is also an entity keeps the name, since a claim would use it.
        """
        names = sorted(self.speakers - set(self.entities.values()) - _ROLES.keys(), key=len, reverse=True)
        if not names or self.words <= {word for name in names for word in words(name)}:
            return self.request.text
        pattern = rf"\b(?:{'|'.join(map(re.escape, names))})\b(['\u2019]s)?"
        return re.sub(pattern, lambda found: "my" if found[1] else "I", self.request.text, flags=re.IGNORECASE)

    def naming(self, speaker: str | None) -> float:
        """How surely it asks for this speaker's turns. People talk about each other, so a name says less than "I"."""
        if speaker not in self.speakers:
            return 0
        return 1 if speaker in _ROLES else BY_NAME

    def asking(self) -> str:
        """What it asks, apart from about whom and when."""
        text = anonymous(_POLITE.sub("", self.request.text[:READ_CHARS]), self.entities.values())
        return " ".join(without_times(text).split())[:_ASKING_CHARS]

    @property
    def hash(self) -> str:
        return hash_of(fold(without_credentials(self.request.text)[:READ_CHARS]))


def read_question(snapshot: Snapshot, request: RecallRequest) -> Question:
    given_chars, request = len(request.text), replace(request, text=_UNMARKED.sub(r"\1's", _both_ends(request.text)))
    if overview_topic(request.text):
        request = replace(request, answerable=False)
    known, text = _look_up(snapshot, request.text)
    if text != request.text:
        known, request = _look_up(snapshot, text)[0], replace(request, text=text)
    said = frozenset(words(text))
    asked_at = snapshot.now if request.asked_at is None else request.asked_at
    mention, only_period = time_in(text, asked_at), period_alone(_POLITE.sub(" ", text), asked_at)
    if only_period:
        mention = Mention(only_period)
    if request.when and request.when is not times.ANYTIME:  # the caller has said which time is meant
        mention = mention._replace(unread=False)
    when, about = _time(request, mention, snapshot.now)
    undated = set(terms(without_times(request.text))) if mention.period else known.counts
    rarity = {term: own for term, own in known.rarity().items() if known.counts[term] or term in undated}
    taken = known.speakers.union(name for name, _ in known.named)
    given = by_given_name(snapshot, possible_names(text), taken) if known.has_given_names else []
    given = [(name, each) for name, each in given if all(each.id != id for _, id in known.named)]  # "Am I Mara?"
    entities, about_now = longest([*known.named, *((name, each.id) for name, each in given)]), about == snapshot.now
    user_name = next((entities.get(each.id) for _, each in given if fold(each.name) == USER), None)
    return Question(
        request, said, known, rarity, entities, mention, when, about, about_now, only_period, given_chars, user_name
    )


def _look_up(snapshot: Snapshot, text: str) -> tuple[SpaceStatistics, str]:
    """Also gives the text with each speaker's name as the space spells it. A name that is known as it stands stays."""
    names, pronouns = possible_names(text), set(words(_FRAMING.sub(" ", text)))
    roles = [role for role, own in _ROLES.items() if pronouns & own]
    speakers = [name for name in names if name.count(" ") < _SPEAKER_WORDS]
    plain = capitalised(text, speakers)
    if USER in roles:
        names.append(USER)
    known = space_statistics(snapshot, _keywords(text), names, speakers + roles[:1], list(plain.values()))
    exact = known.speakers.union(name for name, _ in known.named)
    return known, respelt(text, {name: plain[name] for name in plain if name not in exact}, known.similar_speakers)


def _both_ends(text: str) -> str:
    if len(text) <= READ_CHARS or len(text := text.strip()) <= READ_CHARS:
        return text
    half = READ_CHARS // 2
    return f"{text[: half - 1]}\n{text[-half:]}"


def _keywords(text: str) -> list[str]:
    """Of too many, those nearest to either end."""
    topic = _topic(text)
    found = terms(topic if _has_topic(topic) else text)
    from_both_ends = dict.fromkeys(term for pair in zip(found, reversed(found), strict=True) for term in pair)
    kept = set(list(from_both_ends)[: limits.QUESTION_TERMS])
    return [term for term in dict.fromkeys(found) if term in kept]


def _topic(text: str) -> str:
    return _FRAMING.sub(" ", without_relative_times(overview_topic(text) or text))


def _has_topic(text: str) -> bool:
    return not STOP_WORDS.issuperset(words(text))


def _time(request: RecallRequest, mention: Mention, now: Instant) -> tuple[When, Instant | None]:
    """The caller's `when` is a filter. A time in the question only lets the claims of that time in, beside today's."""
    asked = request.when.within if request.when and request.when is not times.ANYTIME else mention.period
    if request.when:
        when = request.when
    elif mention.period:
        when = times.during(mention.period)
        when = when._replace(boxes=when.boxes + times.at(now).boxes)
    else:
        when = times.ANYTIME if mention.past or mention.unread else times.at(now)
    if asked and not asked.start <= now < asked.end:
        nearest_to_now = asked.end - 1 if asked.end <= now else asked.start
        return when, nearest_to_now
    if (mention.past or mention.unread) and when is times.ANYTIME:
        return when, None
    return when, now
