"""Whether words state something, or only suppose, plan, ask or deny it."""

from doxa.language.answers.values import numbers_in
from doxa.language.extraction.tokens import Phrases
from doxa.language.extraction.verbs import root_and_form

Words = tuple[str, ...]

BREAKS = Phrases(
    "but|;|-|so|because|though|although|by the way|anyway|and i|and we|and it|and my|, i|, we|, it|, and|"
    "considering i|considering we|considering they"
)
"""A new clause starts at each of these."""
_UNREAL = Phrases(
    "if|unless|whether|suppose|imagine|wish|maybe|perhaps|hopefully|ideally|someday|one day|dream|dreaming|wonder|"
    "wondering|apparently|supposedly|rumor|thinks|not sure"
)
_AHEAD = Phrases("hope|hoping|goal|my target|tomorrow|next")
_MODALS = Phrases("would|could|might|may|should|almost|nearly got")
_INTENDED = Phrases(
    "will|wo|going to|gonna|plan|plans|planning|planned|want|wants|wanted|aim|aiming|thinking of|thinking about|"
    "considering|looking to|looking for|looking at|looking into|intend|need to|trying to|like to|love to|about to|"
    "tempted|applied|applying|interview|interviewing|offer|offered|interested in|leaning towards|leaning toward|"
    "in the market for|eyeing|meaning to"
)
_TO_CHANGE = Phrases("|".join(f"to {verb}" for verb in "switch move change buy try join start replace upgrade".split()))
_CARRIED_OUT = Phrases("decided|had|managed|got|chose")
_SO_ALREADY = Phrases("my favorite|my current|my latest|my recent|my usual|our current")
_DENIED = Phrases("not|never|no|neither|nor|instead of|rather than")
_ASKS = Phrases("what|where|which|who|how|why")
_AUXILIARIES = frozenset("am is are was were do does did have has can could will would should".split())
_IDIOMS = Phrases(
    "been going to the|been going to a|been going to my|ca not believe i|ca not believe we|"
    "not too long ago|not long ago|not only|next door|next to|stopped by|stopped at|"
    "in may|on may|since may|last may|almost daily|almost every|almost a|almost an|did i mention|did i tell you|"
    "have i told you|did you know"
)
"""Each has a word that mostly marks a plan, a denial, an ending or a question, but does not here."""
_SUBJECTS = frozenset("i we they she he".split())
_GIVEN_THAT = frozenset("as since considering after".split())
_DETERMINERS = frozenset("the my our this".split())


def without_idioms(words: Words) -> Words:
    """They are blanked out, as are "may" and "almost" before a number."""
    kept = list(words)
    for at, word in enumerate(words):
        if end := _IDIOMS.end(words, at):
            kept[at:end] = [""] * (end - at)
        elif word in ("may", "almost") and numbers_in(" ".join(words[at + 1 : at + 2])):
            kept[at] = ""
    return tuple(kept)


def within_reach(before: Words) -> Words:
    """Of the words before a span, those that bear on it.

    A wish or a denial does not reach into a clause that is taken for granted. One such is in "I want a party, as I have
    been here a year", and another in "I want a case for the phone I got at Argos".
    """
    for at in reversed(range(1, len(before))):
        if before[at] in _SUBJECTS:
            is_past = any(root_and_form(word)[1] == "past" for word in before[at + 1 : at + 2])
            if before[at - 1] in _GIVEN_THAT or (
                is_past and not _DETERMINERS.isdisjoint(before[max(at - 3, 0) : at - 1])
            ):
                return before[at:]
    return before


def is_supposed(before: Words) -> bool:
    return _UNREAL.within(before)


def is_unreal(before: Words, plans_count: bool = False) -> bool:
    """Whether these words make what follows a supposition, a wish or a plan."""
    if is_supposed(before) or _MODALS.within(within_reach(before)):
        return True
    # A plan can mention what is so already, as in "I want to cook with my favourite rice".
    before = before[max((at for at in range(len(before)) if _SO_ALREADY.end(before, at)), default=0) :]
    own = within_reach(before)
    is_intended = _INTENDED.within(own) or (_TO_CHANGE.within(own) and not _CARRIED_OUT.within(own))
    return not plans_count and (is_intended or _AHEAD.within(before))


def is_denied(before: Words) -> bool:
    return _DENIED.within(within_reach(before))


def is_question(clause: Words) -> bool:
    opening = [word for word in clause[:3] if word not in (",", "-", ";", "and", "but", "so", "also")][:1]
    return "?" in clause and (_ASKS.within(clause, 0, 2) or not _AUXILIARIES.isdisjoint(opening))
