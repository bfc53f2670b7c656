"""Words that tell of an ending, a replacement or other news."""

from doxa.language.answers.modality import BREAKS, is_unreal, without_idioms
from doxa.language.extraction.tokens import Phrases, words_in

ENDINGS = (
    "quit|left|stopped|ended|sold|closed|shut down|cancelled|canceled|killed|removed|dropped|ditched|retired|died|"
    "gave up|gave away|got rid|turned off|took down|ripped out|no longer|no more|anymore|last day|last shift|done with|"
    "stepped down|stepped back|laid off|fired|broke up|replaced|traded|instead of|moved out|moved off|"
    "split up|broken up|separate ways|divorced|taken me off|took me off|came off|passed away"
)
ENDS = Phrases(ENDINGS)
_REPLACES = Phrases(
    "switched|moved|changed|swapped|bumped|migrated|upgraded|went up|went down|from now on|from here on|added|swap|"
    "got the keys|first day|first week"
)
_NEWS = Phrases(
    "now|these days|nowadays|currently|at the moment|instead|up to|down to|rescheduled|postponed|"
    "actually|sorry|correction|i mean|i meant|wait|oops|typo|my mistake|i was wrong|make that"
)


def tells_of_change(text: str, ending_only: bool) -> bool:
    """Whether it says that something has ended, or been replaced, and not just that it might be."""
    words, start = without_idioms(words_in(text)), 0
    for at, word in enumerate(words):
        is_cue = ENDS.end(words, at) or (not ending_only and _REPLACES.end(words, at))
        if is_cue and not is_unreal(words[start:at]):
            return True
        if word in (".", "!", "?") or BREAKS.end(words, at):
            start = at
    return False


def tells_news(sentence: str) -> bool:
    """Whether it is worded as an update or a correction."""
    return _NEWS.within(words_in(sentence)) or tells_of_change(sentence, ending_only=False)
