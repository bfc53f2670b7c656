"""Whether a clause is about its speaker or about someone else."""

import re
from collections.abc import Sequence

from doxa.language.answers.modality import Words
from doxa.language.answers.questions import AnswerForm
from doxa.language.extraction.tokens import Phrases, Token, words_in
from doxa.language.words import STOP_WORDS, stem

_PEOPLE = frozenset(
    (
        "sister brother mother father mom mum dad parents wife husband partner girlfriend boyfriend son daughter kids "
        "friend colleague coworker boss manager neighbor neighbour cousin aunt uncle niece nephew grandma grandmother "
        "grandpa grandfather roommate flatmate client teacher buddy classmate"
    ).split()
)
_PARENTS = frozenset("mother father mom mum dad parents".split())
_OWN = frozenset(("i", "we", "my", "our"))
_OTHERS = frozenset("he she they his her their someone somebody everyone".split())
_OTHERS_OWN = frozenset("his her their 's".split())
_OWNERS = _OTHERS_OWN | {"my", "our", "a"}
_AFTER_A_NAME = re.compile(r"'s|is|was|has|had|just|also|finally|got|and|\w+(?:s|ed)")
_THERE_IS = Phrases("there's|there is|there are")


def is_personal(sentence: str) -> bool:
    return not _OWN.isdisjoint(words_in(sentence))


def is_not_the_speakers(sentence: str, before: Sequence[Token], clause: Words, form: AnswerForm) -> bool:
    """`before` is the clause up to the span."""
    has_what_is_theirs = is_personal(sentence) or not form.owned.isdisjoint(map(stem, clause))
    is_nobodys = _THERE_IS.end(clause, 0) and not (form.counts or has_what_is_theirs)
    return bool(is_nobodys) or _is_anothers(clause, form) or _is_about_another(before, form)


def _is_anothers(clause: Words, form: AnswerForm) -> bool:
    """ "Her instructor" is not "my instructor"."""
    before_it = (clause[max(at - 2, 0) : at] for at, word in enumerate(clause) if stem(word) in form.owned)
    owners = {word for words in before_it for word in words if word in _OWNERS}
    return bool(owners) and owners <= _OTHERS_OWN


def _is_about_another(before: Sequence[Token], form: AnswerForm) -> bool:
    """In "I hear my sister lives in Cork" the nearest subject is the sister, who counts only if she was asked about."""
    for at in reversed(range(len(before))):
        token, following = before[at], before[at + 1].word if at + 1 < len(before) else ""
        is_companion = any(each.word in ("with", "to", "for", "from") for each in before[max(at - 2, 0) : at])
        is_name = token.text.istitle() and token.word not in STOP_WORDS and _AFTER_A_NAME.fullmatch(following)
        if token.word in _OWN:
            return False
        if token.word in _OTHERS_OWN and stem(following) in form.terms - form.owned:
            continue  # "her bowl" is what was asked about
        if token.word in _OTHERS and not is_companion:
            return form.terms.isdisjoint(map(stem, _PEOPLE))
        # The word just before the span may only describe it, as in "my friend Sarah".
        is_owned = any(each.word in _OWNERS for each in before[max(at - 3, 0) : at])
        is_person = (token.word in _PEOPLE and is_owned) or ((token.word in _PEOPLE or is_name) and at <= 1)
        if following and not is_companion and is_person:
            is_anothers = at > 0 and before[at - 1].word in _OTHERS | {"'s"}
            with_speaker = following == "and" and any(each.word in ("i", "me") for each in before[at + 2 : at + 3])
            is_asked = stem(token.word) in form.terms or (token.word in _PARENTS and "parent" in form.terms)
            return is_anothers or not (is_asked or with_speaker)
    return False
