"""Whether the clause around a span states it as a fact about whoever the question is about."""

from enum import Enum, auto

from doxa.language.answers.questions import Aspect, QuestionForm
from doxa.language.extraction.tokens import Phrases, tokens_in
from doxa.language.sentences import Span
from doxa.language.words import stem


class Standing(Enum):
    FACT = auto()
    FORMER = auto()
    """It is said to have held once, and to hold no longer."""
    EVENT = auto()
    """It is one event, where a total so far was asked for."""


_BREAKS = Phrases("but|;|-|so|because|though|although|by the way|anyway|and i|and we|and it|and my|, i|, we|, it|, and")
_UNREAL = Phrases(
    "if|unless|whether|suppose|imagine|wish|would|could|might|may|maybe|perhaps|should|hopefully|ideally|someday|"
    "one day|dream|dreaming|almost|nearly got|wonder|wondering|apparently|supposedly|rumor|thinks|not sure"
)
_PLANNED = Phrases(
    "will|wo|going to|gonna|plan|plans|planning|planned|want|wants|wanted|hope|hoping|aim|aiming|goal|thinking of|"
    "thinking about|considering|looking to|looking for|looking at|looking into|intend|need to|trying to|like to|"
    "love to|about to|tempted|applied|applying|interview|interviewing|offer|offered|tomorrow|next"
)
_DENIED = Phrases("not|never|no|neither|nor|instead of|rather than")
_FORMER = Phrases(
    "used to|formerly|previously|former|previous|ex|my old|our old|back in|back when|back then|no longer|anymore|"
    "any more|as a kid|as a child|grew up|left|quit|sold|gave up|stopped|moved from|moved out of|switched from|"
    "up from|down from|originally|at the time|years ago"
)
_QUESTIONS = Phrases(
    "what|where|which|who|how|why|can you|can i|could you|do you|do i|should i|is there|is it|are there|have you"
)
_TOTALS = Phrases("have|has|'s|am|are|is|so far|now|already|total|up to|brings|makes|currently")
_ADDED = Phrases("another|more|extra|additional")
_PEOPLE = frozenset(
    (
        "sister brother mother father mom mum dad parents wife husband partner girlfriend boyfriend son daughter kids "
        "friend colleague coworker boss manager neighbor neighbour cousin aunt uncle niece nephew grandma grandmother "
        "grandpa grandfather roommate flatmate client"
    ).split()
)
_SELF = frozenset(("i", "we"))


def standing_of(sentence: str, span: Span, form: QuestionForm, question_terms: frozenset[str]) -> Standing | None:
    """None for a question, a plan, a wish, a supposition, a denial, or a fact about someone else."""
    tokens = tokens_in(sentence)
    words = tuple(each.word for each in tokens)
    first = next((at for at, each in enumerate(tokens) if each.end > span[0]), len(tokens))
    last = next((at for at, each in enumerate(tokens) if each.start >= span[1]), len(tokens))
    start = max((at for at in range(first) if _BREAKS.end(words, at)), default=0)
    end = next((at for at in range(last, len(words)) if _BREAKS.end(words, at)), len(words))
    before, clause = words[start:first], words[start:end]
    if _UNREAL.within(before) or "if" in words[:1] or (_PLANNED.within(before) and not form.about_plans):
        return None
    if "?" in clause and _QUESTIONS.within(before, 0, 2):
        return None
    if form.about_speaker and _is_about_another(before, question_terms):
        return None
    if _FORMER.within(before) or any(word == "anymore" for word in clause):
        return Standing.FORMER
    if _DENIED.within(before):
        return None
    if form.aspect is Aspect.RUNNING_TOTAL and (
        _ADDED.within(words, first - 1, last + 1) or not _TOTALS.within(clause)
    ):
        return Standing.EVENT
    return Standing.FACT


def _is_about_another(before: tuple[str, ...], question_terms: frozenset[str]) -> bool:
    """In "I hear my sister lives in Cork" the nearest subject is the sister, who counts only if she was asked about."""
    for at in reversed(range(len(before) - 1)):  # the word just before the span may describe it: "my friend Sarah"
        word = before[at]
        if word in _SELF:
            return False
        if word in _PEOPLE and before[at - 2 : at - 1] not in (("with",), ("to",), ("for",), ("from",)):
            return stem(word) not in question_terms and before[at + 1] != "and"
    return False
