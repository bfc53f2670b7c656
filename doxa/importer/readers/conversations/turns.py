"""What every reader gives: conversations, each a list of turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from doxa.core import limits
from doxa.core.errors import DoxaError, shown
from doxa.core.time import SECOND, Instant, Time, finite, parse_time
from doxa.importer.readers.input_file import InputFile, Place
from doxa.language.written_dates import DateOrder, iso_date

HELD_CHARS = 256 * 1024 * 1024
"""Of one line or item of JSON, of a text file, and of the turns that are gathered from one file's lines."""
HELD_TURNS = 2_000_000
ATTACHMENT = "attachment"
UNIDENTIFIED = "unidentified"
"""The roles of text that was pasted or attached, and of speech that names no speaker. Their "I" is nobody."""


class Format(StrEnum):
    MESSAGES = "messages"
    CHATGPT = "chatgpt"
    CLAUDE_AI = "claude-ai"
    CLAUDE_CODE = "claude-code"
    CODEX = "codex"
    CURSOR = "cursor"
    SLACK = "slack"
    SLACK_PASTE = "slack-paste"
    WHATSAPP = "whatsapp"
    WEBVTT = "webvtt"
    CHAT = "chat"
    DOCUMENT = "document"
    GIT = "git"

    @property
    def spoken(self) -> bool:
        return self not in (Format.DOCUMENT, Format.GIT)


@dataclass(slots=True)
class Turn:
    """Also a part of a document, and a commit."""

    place: Place
    text: str
    role: str | None = None
    name: str | None = None
    at: Instant | None = None
    id: str | None = None
    """Only one that no other conversation can have."""
    paths: Sequence[str] = ()
    metadata: dict[str, str] | None = None
    original: "Turn | None" = None
    """The turn that its key is made from, if that is not this one."""

    def shown_as(self, **changes: Any) -> "Turn":
        """Tidied or completed, but with the same key, so that an import finds it again however it was stored."""
        return replace(self, original=self.original or self, **changes)


def attachment(place: Place, text: str, at: Instant | None, title: str | None = None) -> Turn:
    return Turn(place, text, ATTACHMENT, at=at, metadata={"title": title[:200]} if title else None)


@dataclass(slots=True)
class Conversation:
    name: str | None = None
    turns: list[Turn] = field(default_factory=list)
    at: Instant | None = None
    unique: bool = False
    """Whether no other conversation can have its name."""


Conversations = Iterator[Conversation]


@dataclass(slots=True)
class Transcript(InputFile):
    """A file or folder of any format, and what reading it has left out."""

    format: Format = Format.MESSAGES
    encoding: str = "utf-8"
    date_order: Literal["dmy", "mdy"] | None = None
    skipped: Counter[str] = field(default_factory=Counter)
    dates: DateOrder | None = None
    """If this is set, times are only noted in it, so that an unclear one does not stop the reading."""
    offsets: dict[Instant, int] = field(default_factory=dict)
    """In minutes from UTC, of the times that were written with one. It tells which day a speaker's "yesterday" was."""

    def time(self, written: object, place: Place) -> Instant | None:
        """From a date as people write it, or from seconds, milliseconds, microseconds or nanoseconds since 1970."""
        if not written:
            return None
        if self.dates:
            self.dates.note(place, _without_weekday(str(written)))
            return None
        try:
            if isinstance(written, str) and not (len(written) > 8 and written.replace(".", "", 1).isdecimal()):
                time = _written_time(written, self.date_order)
                if offset := time.utc_offset_minutes:
                    self.offsets[time.start] = offset
                return time.start
            if isinstance(written, str | int | float) and not isinstance(written, bool):
                count = float(written)
                per_second = next(unit for unit in (1, 1e3, 1e6, 1e9) if abs(count) < 1e11 * unit)
                return finite(round(count * SECOND / per_second))
        except (DoxaError, StopIteration, OverflowError) as error:
            if isinstance(error, DoxaError) and "--date-order" in error.message:
                raise error.within(str(place)) from None
        self.notices.setdefault(
            "time", f"On {place}, {shown(written)} is not a time, so that turn has none of its own."
        )
        return None


class TurnsBySession:
    """Turns by their session, for files in which sessions may take turns too."""

    def __init__(self) -> None:
        self.conversations: dict[str | None, Conversation] = {}
        self._chars = self._turns = 0

    def add(self, session: str | None, turn: Turn, unique: bool) -> None:
        if session not in self.conversations:
            self.conversations[session] = Conversation(session, unique=unique)
        self.conversations[session].turns.append(turn)
        self._chars, self._turns = self._chars + len(turn.text), self._turns + 1
        limits.at_most("Characters in the turns of one file", self._chars, HELD_CHARS, "Split the file.")
        limits.at_most("Turns in one file", self._turns, HELD_TURNS, "Split the file.")


def object_at(item: object, *names: str) -> dict[str, Any]:
    """Empty if there is none."""
    for name in names:
        item = item.get(name) if isinstance(item, dict) else None
    return item if isinstance(item, dict) else {}


def list_at(item: dict[str, Any], name: str) -> list[object]:
    """Empty if there is none."""
    return found if isinstance(found := item.get(name), list) else []


def name_at(item: dict[str, Any], *names: str) -> str | None:
    """The first of these fields that holds text or a whole number."""
    for name in names:
        value = item.get(name)
        if type(value) in (str, int) and (text := str(value).strip()):
            return text
    return None


def _written_time(text: str, order: str | None) -> Time:
    try:
        return parse_time(text)
    except DoxaError:
        return parse_time(iso_date(_without_weekday(text), order))


def _without_weekday(text: str) -> str:
    return " ".join(word for word in text.split() if not (word.startswith("(") and word[1:-1].isalpha()))
