"""Reads the marks in an example, and varies it."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MARK = re.compile(r"\[(?P<object>[^\[\]|]+)\|(?P<label>\w+)\]")
_SWAPPED, _IN_LOWER_CASE = 0.3, 0.15
_NAMED = frozenset(
    "livesIn bornIn worksAt hasJobTitle reportsTo marriedTo partnerOf parentOf childOf siblingOf friendOf colleagueOf "
    "studiesAt graduatedFrom hasDegree speaks shopsAt banksWith takesMedication allergicTo".split()
)
"""One object of these labels can stand in for another, so that the model learns the wording and not the names."""


class Mark(NamedTuple):
    start: int
    end: int
    label: str


class MarkedText(NamedTuple):
    text: str
    marks: list[Mark]

    @classmethod
    def parse(cls, line: str) -> "MarkedText":
        text, marks, at = "", [], 0
        for found in _MARK.finditer(line):
            text += line[at : found.start()]
            marks.append(Mark(len(text), len(text) + len(found["object"]), found["label"]))
            text, at = text + found["object"], found.end()
        return cls(text + line[at:], marks)

    def varied(self, objects: Mapping[str, Sequence[str]]) -> "MarkedText":
        """`objects` are those of all the examples, by label."""
        text, marks, at = "", [], 0
        for start, end, label in self.marks:
            is_swapped = label in _NAMED and random.random() < _SWAPPED
            own = random.choice(objects[label]) if is_swapped else self.text[start:end]
            text += self.text[at:start]
            marks.append(Mark(len(text), len(text) + len(own), label))
            text, at = text + own, end
        text += self.text[at:]
        is_lowered = random.random() < _IN_LOWER_CASE and len(text.lower()) == len(text)
        return MarkedText(text.lower() if is_lowered else text, marks)
