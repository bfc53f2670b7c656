"""The people's turns of LoCoMo and LongMemEval, in parts that were fixed before any of them was read."""

import hashlib
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from doxa.core.time import Instant, from_datetime

PARTS = ("development", "development", "held-out", "held-out")
"""By the place of a LoCoMo conversation in its file, and by the hash of a LongMemEval session's first turn."""


class Turn(NamedTuple):
    id: str
    speaker: str
    text: str
    observed_at: Instant


def turns_of(data: Path, part: str) -> list[Turn]:
    """A session that several questions share counts once."""
    turns: dict[str, Turn] = {}
    for number, turn in (*_locomo(data), *_longmemeval(data)):
        if PARTS[number % len(PARTS)] == part:
            turns.setdefault(turn.id, turn)
    return list(turns.values())


def _locomo(data: Path) -> Iterator[tuple[int, Turn]]:
    for number, case in enumerate(json.loads((data / "locomo" / "conversations.json").read_text(encoding="utf-8"))):
        talk = case["conversation"]
        for name in filter(re.compile(r"session_\d+").fullmatch, talk):
            time = _time(talk[f"{name}_date_time"], "%I:%M %p on %d %B, %Y")
            for each in talk[name]:
                yield number, Turn(f"{case['sample_id']}/{each['dia_id']}", each["speaker"], each["text"], time)


def _longmemeval(data: Path) -> Iterator[tuple[int, Turn]]:
    for path in sorted((data / "longmemeval").glob("*.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        for date, session in zip(case["haystack_dates"], case["haystack_sessions"], strict=True):
            first = hashlib.sha256(session[0]["content"].encode()).hexdigest() if session else ""
            for number, each in enumerate(session):
                if each["role"] == "user":
                    time = _time(date, "%Y/%m/%d (%a) %H:%M")
                    yield int(first, 16), Turn(f"{first[:10]}/{number}", "user", each["content"], time)


def _time(text: str, form: str) -> Instant:
    return from_datetime(datetime.strptime(text, form).replace(tzinfo=UTC))
