"""A change is often told by naming the old value: "Keith has retired, so Bex does my plumbing now".

The reader picks the old value from such a turn. With that blanked out, it shows whether the turn has another.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.time import Instant
from doxa.language.answers.clauses import Standing, standing_of
from doxa.language.answers.findings import DOUBTING, Finding
from doxa.language.answers.questions import AnswerForm
from doxa.language.answers.values import is_answer, mentions, numbers_in
from doxa.language.answers.windows import Window
from doxa.language.sentences import Span
from doxa.language.words import terms

_MOST_TURNS, _MOST_CHARS = 2, 320
_LEAST_MARGIN = -8.6
"""Lower than for an answer, since a turn that names the old value is known to be on the subject."""


class LaterMention(NamedTuple):
    window: Window
    """The sentence that names the value, and the one after it."""
    blanked: str


def later_mentions(windows: Sequence[Window], value: str, after: Instant) -> list[LaterMention]:
    """The last few. A number is left out, because it could be a number of anything."""
    later = [each for each in windows if each.source.observed_at > after and not numbers_in(value)]
    naming = {each.source.id: each for each in later if mentions(each.text, value)}
    own, found = set(terms(value)), []
    for first in sorted(naming.values(), key=lambda each: each.source.observed_at)[-_MOST_TURNS:]:
        start = first.span[0]
        of_turn = sorted(span for each in later if each.source is first.source for span in each.sentences)
        if sentences := [span for span in of_turn if start <= span[0] and span[1] <= start + _MOST_CHARS][:2]:
            window = Window(first.source, tuple(sentences), 1)
            blanked = re.sub(
                r"\w+", lambda word: word[0] if own.isdisjoint(terms(word[0])) else " " * len(word[0]), window.text
            )
            found.append(LaterMention(window, blanked))
    return found


def other_value_in(mention: LaterMention, span: Span, margin: float, form: AnswerForm) -> Finding | None:
    """It is never sure enough to be the answer. `span` is what the reader picked from the blanked text."""
    window, text = mention.window, mention.blanked[slice(*span)]
    start, end = window.span[0] + span[0], window.span[0] + span[1]
    sentence = next(((first, last) for first, last in window.sentences if first <= start and end <= last), None)
    if (
        not sentence
        or margin < _LEAST_MARGIN
        or text != window.text[slice(*span)]
        or not is_answer(form.answer_type, text, form.terms)
    ):
        return None
    said, inside = window.source.text[slice(*sentence)], (start - sentence[0], end - sentence[0])
    anyones = form._replace(about_speaker=False)  # the old value may be the subject
    if standing_of(said, inside, window.source.observed_at, anyones) is not Standing.FACT:
        return None
    return Finding(window, sentence, (start, end), Standing.FACT, DOUBTING)
