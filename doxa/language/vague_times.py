"""Whether an English question speaks of a time that no calendar can place, such as "during the pandemic"."""

import re

from doxa.language.calendar_spans import SEASONS
from doxa.language.words import IRREGULAR_PAST

_PAST_VERB = rf"(?:[a-z]{{2,}}(?<!e)ed|{'|'.join(sorted(IRREGULAR_PAST))}|left|quit|led)"
_PAST_AUXILIARY = r"(?:did|was|were|had)(?:n['\u2019]t)?"
_PRONOUN = "(?:I|we|you|he|she|they|it)"
_SUBJECT = rf"(?:{_PRONOUN}|(?-i:[A-Z])\w+|(?:the|my|our|his|her|their) \w+)"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SENTENCE_END = re.compile(r"(?<=[a-z\d)][.!?])\s+(?=[A-Z])|\n")
_ASKS = _pattern(r"\?\W*$|^\W*(who|whom|whose|what|which|where|how|tell me|remind me)\b")
_SINCE = _pattern(r"\bsince\b[^,;?]*")
"""What follows runs up to now, whatever its tense."""
_PERFECT_OR_PASSIVE = _pattern(
    rf"\b(have|has|is|are|am) {_SUBJECT} ({_PAST_VERB}|had)\b|(\bhave|\bhas|['\u2019]ve) had\b"
)
_PAST_TENSE = _pattern(
    rf"\b{_PAST_AUXILIARY}\b|\b(who|what|I|we|you|he|she|they|(?<=\w )(?-i:[A-Z])\w+) {_PAST_VERB}\b|"
    rf"^\W*(which|what|whose|how many) \w+ {_PAST_VERB}\b(?!.*\b(do|does|is|are|am|have|has|can|should|will)\b)"
)
_PRESENT_TENSE = _pattern(
    r"^\W*(\w+ ){0,4}?(do|does|is|are|am|have|has|can|should)\b(?! you (remember|recall|know|tell))"
)
_FUTURE_TENSE = _pattern(r"\bwill (I|we|you|he|she|they|(?-i:[A-Z])\w+)\b")

_LIFE_STAGE = r"(?:child|kid|baby|toddler|boy|girl|teen|teenager|student|undergrad|undergraduate|youngster|newlywed)"
_STRETCH = (
    rf"(?:(?-i:{'|'.join(SEASONS)})s?|(?<=the )(?:{'|'.join(SEASONS)})|(?:day|night|week|weekend|month|year|decade)s?|"
    r"century|millennium|noughties|era|period|term|semester|season|beginning|eve|holidays?|vacation|war|pandemic|"
    r"lockdown|covid|recession|christmas|easter|thanksgiving|halloween|ramadan|birthday|anniversary|wedding)"
)
"""Nouns that stand for a time."""
_EVENT = (
    r"(?:(?:re)?launch|release|rollout|go-live|kick-?off|start|outset|onset|inception|founding|opening|closing|end|"
    r"peak|height|merger|acquisition|takeover|buyout|ipo|reorg|restructuring|layoff|migration|rewrite|upgrade|"
    r"handover|audit|outage|incident|crisis|election|birth|death|funeral|graduation|retirement|promotion|divorce|"
    r"break-?up|move|arrival|departure|hiring|sign-?up|onboarding|admission|discharge|diagnosis|surgery|"
    r"pregnancy|sabbatical|internship|apprenticeship|residency|probation|leave|phd|point)(?:e?s)?"
)
"""Nouns for what happens, and so dates something else."""
_IN_TURN = r"(?:job|role|contract|gig|project|marriage|relationship|degree|course|sprint|version|tour|trip|lease)s"
"""One follows another, so what lies between them is a time."""
_MODIFIERS = r"(?:(?!(?:this|and|or|of|at|in|on|to|for|with)\b)[\w'\u2019]+ ){0,3}"
_ALWAYS_ANOTHER_TIME = _pattern(
    r"(?<!how long )\bago\b|\b(back then|back when|in those days|from now(?! on)|day after tomorrow)\b|"
    r"\b(in|on|during) (\d\d?[/.]\d\d?[/.]\d{2,4}(?![.\d]\d)|['\u2019]\d\d|FY ?\d+)\b"
)
_UNLESS_PRESENT = _pattern(
    rf"\bas an? (\w+ )?{_LIFE_STAGE}\b|\b(growing up|at (the )?age|aged \d)|"
    r"\b(in|during) (my|our|your|his|her|their) (\w+ )?(childhood|youth|teens|\w+ties|\d0s)\b"
)
_PHRASE_END = r"(?=\W*$|[,;]| (of|at|in|when|that|I|we|he|she|they|\d{4})\b)"
_IN_ANOTHER_TENSE = _pattern(
    "|".join(
        (
            r"\b(during|throughout|at (the|that) time|at first|originally|initially|at one (time|point))\b|\bthen\W*$",
            r"\b(to (begin|start) with|early on|later on|in the meantime|in between|afterwards?|beforehand)\W*$",
            r"\b(in the (run|lead)[- ]up to|in the (wake|aftermath) of|as soon as|amid|amidst)\b",
            rf"\b(at|on|upon|around|by|following|as of|ahead of) {_MODIFIERS}(?-i:{_EVENT}|IPO|PhD)\b{_PHRASE_END}",
            rf"\bbetween {_MODIFIERS}(?-i:{_EVENT}|{_STRETCH}|{_IN_TURN}|school|college|university|uni)\b"
            rf"(?:{_PHRASE_END}|(?= and\b))",
            rf"\b(in|at|over|around|on|by|that|last|next) ((?!this\b)[\w'\u2019]+ ){{0,4}}{_STRETCH}\b{_PHRASE_END}",
            rf"\bthe {_STRETCH} ({_SUBJECT} ({_PAST_VERB}|{_PAST_AUXILIARY})|of|before|after)\b",
            rf"\b(pre|post|mid)-({_STRETCH}|{_EVENT})\b",
            r"\b(in|at) (my|our|his|her|their) (first|second|last|old) (job|marriage|role)\b",
            r"\b(in \d{3,4}|(of|for) (1[5-9]|20)\d\d|at [1-9]\d)\W*$|\bin week \d",
        )
    )
)
_NOUN_PHRASE = _pattern(
    r"\W*((tell|give|remind) me (of |about )?)?(?!(let|it|that|there|here|who|what|where|when|how)['\u2019])"
    r"(my|our|(\w+ (?=(?-i:[A-Z])))?\w+['\u2019]s) \w+ (at|between|during|before|after|when|while)\b"
)
"""As in "Ada's address during the pandemic". It has no tense to say that it means a habit."""
_WHEN_CLAUSE = _pattern(
    r"(?<!remember )(?<!recall )(?<!know )(?<!tell me )(?<!remind me )(?<!and )"
    rf"\b(when|while|whilst|by the time) (?!(did|was|were|do|does|is|are|will|has|have|had)\b)"
    rf"({_SUBJECT}|\w+ing|at|in)\b"
)
_AT_SCHOOL = _pattern(r"\b(at|in) (\w+ )?(school|college|university|uni)\W*$")
_OF_SCHOOLING = _pattern(r"\b(stud(y|ied)|learn\w*|major\w*|take|took|teach|taught|read|graduat\w+|meet|met)\b")
"""What one studied at university stays true, unlike where one lived."""
_ORDER = _pattern(r"(?<!named )(?<!look )(?<!looked )(?<!looking )\b(before|after)\b")
_UP_TO = _pattern(r"\b(prior to|until|till)\b")
_CIRCUMSTANCE = _pattern(
    rf"\b(at|between|around|upon|over|under|following|through|on|in) (?P<words>{_MODIFIERS}[\w-]+)\W*$"
)


def is_past_tense(question: str) -> bool:
    return _PAST_TENSE.search(_PERFECT_OR_PASSIVE.sub("", _SINCE.sub("", question))) is not None


def closing_circumstance(question: str) -> str:
    """The words that end a question about the past after "at", "between" or the like. They may well name a time."""
    found = _CIRCUMSTANCE.search(question) if is_past_tense(question) else None
    return found["words"] if found else ""


def has_vague_time(question: str, ordered: bool) -> bool:
    """Of several sentences, only those that ask count. `ordered` says that "before" or "after" has been understood.

    The tense tells one time from a habit: "What did I drink during the flight?" from "What do I drink during flights?".
    """
    sentences = _SENTENCE_END.split(question.strip())
    asking = [each for each in sentences if _ASKS.search(each)] if len(sentences) > 1 else sentences
    return any(_is_vague(_SINCE.sub("", each), ordered) for each in asking)


def _is_vague(sentence: str, ordered: bool) -> bool:
    past = is_past_tense(sentence)
    if _ALWAYS_ANOTHER_TIME.search(sentence):
        return not _PRESENT_TENSE.match(sentence) or past
    if not past and _PRESENT_TENSE.match(sentence):
        return False
    if _UNLESS_PRESENT.search(sentence):
        return True
    if not (past or _FUTURE_TENSE.search(sentence) or _NOUN_PHRASE.match(sentence)):
        return False
    return bool(
        _IN_ANOTHER_TENSE.search(sentence)
        or _WHEN_CLAUSE.search(sentence)
        or _UP_TO.search(sentence)
        or (_ORDER.search(sentence) and not ordered)
        or (_AT_SCHOOL.search(sentence) and not _OF_SCHOOLING.search(sentence))
    )
