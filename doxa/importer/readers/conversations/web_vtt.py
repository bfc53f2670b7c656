"""Reads the WebVTT transcript of a meeting, in which a cue names its speaker as `<v Ada>` or `Ada: `."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import webvtt

from doxa.core.errors import bad_input
from doxa.core.time import SECOND, finite
from doxa.importer.readers.conversations.chats import FIELDS
from doxa.importer.readers.conversations.turns import UNIDENTIFIED, Conversation, Transcript, Turn
from doxa.importer.readers.input_file import Place

_TURN_CHARS = 2_000
_LABEL = re.compile(r"(?:>>\s?|-\s?)?([^\W\d_][^:?!\n]{0,60}):\s+")
_NEW_SPEAKER = re.compile(r">>|-\s")
_SENTENCE_END = re.compile(r"[.?!\u2026\u3002\uff01\uff1f][\"'\u201d\u2019)]*\Z")
_ZOOM_START = re.compile(r"GMT(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)")


class _Cue(NamedTuple):
    place: Place
    start: webvtt.models.Timestamp
    name: str | None
    text: str
    inner: bool = False
    """It starts on a later line of its cue."""


def read_webvtt(file: Transcript, lines: Sequence[str]) -> Conversation:
    """Cues are cut to fit a screen, so those of one speaker are joined until a sentence ends.

    A cue's time counts from the start of the recording, which only the name of a file from Zoom gives.
    """
    zoom = _ZOOM_START.search(file.name)
    started = zoom and file.time("{}-{}-{}T{}:{}:{}Z".format(*zoom.groups()), Place(1))
    turns: list[Turn] = []
    times = []
    for cue in _labelled(list(_cues(file, lines))):
        last = turns[-1] if turns else None
        goes_on = last and (cue.name == last.name if cue.name else True) and not _NEW_SPEAKER.match(cue.text)
        if last and goes_on and len(last.text) < _TURN_CHARS and not _SENTENCE_END.search(last.text):
            last.text += f" {cue.text}"
        else:
            role = None if cue.name else UNIDENTIFIED
            turns.append(Turn(cue.place, cue.text, role, cue.name, metadata={"offset": str(cue.start)}))
            times.append(finite(started + cue.start.in_milliseconds() * SECOND // 1000) if started else None)
    return Conversation(turns=[turn.shown_as(at=at) for turn, at in zip(turns, times, strict=True)])


def _cues(file: Transcript, lines: Sequence[str]) -> Iterator[_Cue]:
    """One for each voice in a cue."""
    try:
        captions = webvtt.from_string("\n".join(lines).lstrip()).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise bad_input(f"It is not valid WebVTT ({error}). Correct it, or give --format document.") from None
    timings = [number for number, line in enumerate(lines, 1) if "-->" in line]
    if len(timings) > len(captions):
        file.skipped["not recognised"] += len(timings) - len(captions)
    for number, caption in zip(timings, captions, strict=False):
        for span in re.split(r"(?=<v[ .\t])", caption.raw_text):
            part = webvtt.Caption(text=span.strip())
            name = " ".join(html.unescape(part.voice or "").split())
            said = [text for line in html.unescape(part.text).split("\n") if (text := " ".join(line.split()))]
            starts = [n for n, line in enumerate(said) if not n or (not name and _may_start_a_voice(line))]
            for start, end in pairwise([*starts, len(said)]):
                yield _Cue(Place(number), caption.start_time, name or None, " ".join(said[start:end]), start > 0)


def _may_start_a_voice(line: str) -> bool:
    return bool(_NEW_SPEAKER.match(line) or _LABEL.match(line))


def _labelled(cues: list[_Cue]) -> list[_Cue]:
    """Where most cues have no label, words before a colon are a name only in capitals or if they come again.

    A later line of a cue may just be where a sentence was wrapped, so its label must look like a name, or start a cue.
    """
    labels = [None if cue.name else _LABEL.match(cue.text) for cue in cues]
    opening = {label[1] for cue, label in zip(cues, labels, strict=True) if label and not cue.inner}
    names = (label[1] for label in labels if label and (label[1] in opening or _is_name(label[1])))
    counts = Counter(name for name in names if name.lower() not in FIELDS)
    usual, found = counts.total() > sum(not cue.inner for cue in cues) / 2, list[_Cue]()
    for cue, label in zip(cues, labels, strict=True):
        answers = cue.inner and found[-1].name
        if label and label[1] in counts and (usual or answers or label[1].isupper() or counts[label[1]] > 1):
            found.append(cue._replace(name=label[1].strip(), text=cue.text[label.end() :]))
        elif cue.inner and not _NEW_SPEAKER.match(cue.text):
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {cue.text}")
        else:
            found.append(cue)
    return found


def _is_name(label: str) -> bool:
    """So "Bo van Dam (he/him)" is one, and "Here is the plan" is not."""
    words = label.partition("(")[0].split()
    return not (words[0][0].islower() or words[-1][0].islower())
