"""Holds the period that a language model gave a claim to what the rules read in the same words."""

from doxa.core.time import Instant, Period, Time
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.extraction.by_rules import in_utc
from doxa.ingest.extraction.model_prompt import Piece
from doxa.language.answers.changes import tells_of_change
from doxa.language.answers.clauses import ABOUT_NOW, Standing, standing_of
from doxa.language.extraction.dates import Timing, When, read_time
from doxa.language.extraction.tokens import words_in
from doxa.language.sentences import Span

Ends = tuple[Instant | None, Instant | None]


def has_ended(claim: ClaimInput, now: Instant) -> bool:
    return claim.end is not None and claim.end <= now


def period_by_rules(claim: ClaimInput, sentence: str, target: Span, piece: Piece, has_rivals: bool) -> Ends | None:
    """Its start and end as the rules read them, or None if the model's are others. `target` is within the sentence.

    A claim that can end another also needs its tense borne out, and may leave no date of its sentence out.
    """
    now, offset = piece.observation.observed_at, piece.utc_offset
    timing, ended = _timing(sentence, None if piece.observation.undated else now + offset), has_ended(claim, now)
    standing = standing_of(sentence, target, now, ABOUT_NOW._replace(about_speaker=False))
    if ended and not (timing.until or standing is Standing.FORMER or tells_of_change(sentence, True)):
        return None
    if has_rivals and not ended and standing is not Standing.FACT:
        return None
    starts = [timing.start] if ended else [timing.since, timing.lasting, timing.start, timing.at]
    ends = [timing.until, timing.at, timing.since] if ended else [timing.until]
    until = None if claim.end == now else claim.valid_until  # "no longer", with no date
    found: list[Instant | None] = []
    for given, read in ((claim.valid_from, starts), (until, ends)):
        periods = [each.period for each in read if each and each.period]
        if given and (same := next((each for each in periods if _overlap(given, each)), None)):
            found.append(in_utc(same.start, now, offset))
        elif (periods and (given or ended or has_rivals)) or (given and When() not in read):
            return None
        else:
            found.append(None)  # words such as "today" date it no better than its observation does
    start, end = found[0], now if ended and found[1] is None else found[1]
    return None if start is not None and end is not None and end <= start else (start, end)


def _overlap(given: Time, read: Period) -> bool:
    return given.start < read.end and read.start < max(given.over, given.start + 1)


def _timing(sentence: str, now: Instant | None) -> Timing:
    words, timing, at = words_in(sentence), Timing(), 0
    while at < len(words):
        at, timing = read_time(words, at, now, timing) or (at + 1, timing)
    return timing
