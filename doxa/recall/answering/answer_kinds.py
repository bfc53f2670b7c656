"""Whether a claim can give the kind of answer that a question wants, and is about the year that it names."""

import re

from doxa.core.properties import Ontology, Role
from doxa.core.time import BEGINNING, FOREVER, Period, to_datetime
from doxa.language.answers.questions import AnswerType
from doxa.language.answers.values import may_hold
from doxa.language.words import spoken, stem, terms, words
from doxa.queries.views import ClaimView
from doxa.recall.answering.question_form import Kind, QuestionForm, is_past
from doxa.recall.answering.wordings import Wording, names_of, phrasings_of

_PLACES = {"city": "city", "town": "city", "country": "country", "nation": "country", "continent": "continent"}
"""No one of these sizes of place answers a question for another."""
_PLACE_TERMS = frozenset(terms(f"{' '.join(_PLACES)} place birthplace hometown location address home office room url"))
_PERSON_TERMS = frozenset(terms("person human agent"))
_MANNER_TERMS = frozenset(terms("method way mode means procedure strategy command step how"))
_REASON_TERMS = frozenset(terms("reason because cause due purpose motive rationale"))
_WHERE, _HOW = frozenset("at from in into on to".split()), frozenset({"by", "via"})
_YEAR = re.compile(r"\b(?:1[5-9]|2[01])\d\d\b")
_STATES = frozenset(
    terms(
        "affiliated assigned associated attended based chaired coached connected controlled deployed educated "
        "employed engaged enrolled governed headed headquartered held hosted interested led liked lived located "
        "maintained managed married mentored operated owned played related represented resided ruled served "
        "stationed stored studied subscribed supervised taught used worked written"
    )
)
"""In the past form, other verbs tell of something that happened once."""


def gives_kind(form: QuestionForm, claim: ClaimView, backwards: bool, ontology: Ontology) -> bool:
    """It errs towards yes, since little is known of most entities. `backwards` says that the head is the answer."""
    property = ontology[claim.property]
    name, own = names_of(property)[-1 if backwards else 0]
    named = frozenset(map(stem, words(name)))
    classes = frozenset(terms(" ".join(ontology.classes_of(Role(claim.property, not backwards)))))
    wordings = [each for each in (own, *phrasings_of(property)) if each.head_is_subject != backwards]
    prepositions = frozenset().union(*(each.prepositions for each in wordings))
    far = far_end(claim, backwards)
    value = None if claim.tail else far
    # `takesCoffee` may answer "How does Ada take her coffee?", and `parks` "Where does Ada park?".
    open_verb = not own.is_noun and own.prepositions == {""} and form.terms.issuperset(terms(name))

    sizes = {_PLACES[each] for each in form.nouns if each in _PLACES}
    given = {size for word, size in _PLACES.items() if stem(word) in named | classes}
    if sizes and given and sizes.isdisjoint(given):
        return False
    match form.kind:
        case Kind.PERSON:
            return not classes & _PLACE_TERMS and (value is None or (_names_a_doer(own) and not _has_digit(value)))
        case Kind.PLACE:
            if (named | classes) & _PLACE_TERMS:
                return True
            if value is not None:
                return open_verb or not _WHERE.isdisjoint([*own.prepositions, *words(value)[:1]])
            return not (property.symmetric or classes & _PERSON_TERMS or _leads_to_a_doer(own, backwards))
        case Kind.TIME | Kind.DATE:
            dated = form.kind is Kind.DATE and claim.period != Period(BEGINNING, FOREVER)
            return dated or may_hold(AnswerType.TIME, far) or may_hold(AnswerType.FREQUENCY, far)
        case Kind.AMOUNT:
            return may_hold(AnswerType.QUANTITY, far)
        case Kind.MANNER:
            if named & _MANNER_TERMS or (open_verb and value is not None):
                return True
            return bool(prepositions & _HOW) and not _has_doer_after_by(wordings)
        case Kind.REASON:
            return bool(named & _REASON_TERMS)
    return True


def far_end(claim: ClaimView, backwards: bool = False) -> str:
    if backwards:
        return claim.head.name
    return claim.tail.name if claim.tail else str(claim.value)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _names_a_doer(name: Wording) -> bool:
    """Whether its value may be somebody's name, as that of `dentist` or `ownedBy` may."""
    return name.is_noun or name.prepositions <= {"by", "to", "with", "for", ""}


def _leads_to_a_doer(name: Wording, backwards: bool) -> bool:
    """Whether the answer would be the one who acts, as for `foundedBy`, or is called so, as for `hasDoctor`."""
    if name.head_is_doer is None or name.head_is_doer != backwards:
        return False
    return "by" in name.prepositions or (name.is_noun and any(each.endswith(("er", "or")) for each in name.key))


def _has_doer_after_by(wordings: list[Wording]) -> bool:
    """In "is employed by", unlike "commutes by", what follows is no means."""
    return all(each.head_is_doer != each.head_is_subject for each in wordings if each.prepositions & _HOW)


def of_another_time(claim: ClaimView, asked: Period, ontology: Ontology) -> bool:
    """A win in 1948 is stored as holding from then on, but it does not say who won in 1950."""
    start = claim.period.start
    years = {int(each) for each in _YEAR.findall(f"{claim.head.name} {far_end(claim)} {claim.context or ''}")}
    first = to_datetime(asked.start).year if asked.start > BEGINNING else 0
    last = to_datetime(asked.end - 1).year if asked.end < FOREVER else 9999
    if any(first <= year <= last for year in years):
        return False
    if years and (start <= BEGINNING or to_datetime(start).year in years):
        return True
    property, verb = ontology[claim.property], next(iter(_content(claim.property)), "")
    happened = property.append_only or (is_past(verb) and stem(verb) not in _STATES and not property.timeless)
    no_end_was_stated = claim.period.end == FOREVER or claim.successor is not None
    return happened and no_end_was_stated and not asked.start <= start < asked.end


def _content(predicate: str) -> list[str]:
    return [each for each in words(spoken(predicate)) if each not in ("has", "had", "is", "was")]
