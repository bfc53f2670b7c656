"""Questions that name a kind of statement, such as "What are our conventions?". The statement seldom names its kind."""

from typing import NamedTuple

from doxa.language.words import terms, words

_MOST_OTHER_TERMS = 2
_OWN = frozenset(("i", "me", "my", "we", "us", "our", "team", "user", "project"))
_NO_TOPIC = frozenset(terms("team user project list make made follow set current main know give show agreed"))
_CUES = {
    "convention rule guideline policy standard norm practice style": "always never must use avoid prefer keep",
    "preference taste": "prefer like love hate dislike rather favourite favorite",
    "decision decide choice agreement": "decide choose agree settle pick switch rather instead",
    "plan goal intention ambition": "plan want hope aim intend gonna",
    "habit routine": "always usually every daily weekly",
    "hobby interest pastime": "enjoy love play",
    "problem issue trouble blocker": "fail break bug error crash stuck slow wrong",
    "deadline": "due",
    "restriction constraint requirement": "must cannot avoid allergic need",
    "process procedure workflow": "first step",
    "stack tooling setup": "use run",
    "health family background": "",
}
"""The names of each kind, and words that statements of that kind tend to have."""
_CUES_BY_NAME = {name: frozenset(terms(cues)) for names, cues in _CUES.items() for name in terms(names)}


class StatementKind(NamedTuple):
    cues: frozenset[str]
    """Terms that statements of this kind tend to have."""
    narrowed: bool
    """The question also has a topic, as "coding conventions" has."""


def kind_asked_for(question: str) -> StatementKind | None:
    """Only of a short question about those who ask: not of "What are the rules of cricket?"."""
    said = set(terms(question))
    names = said & _CUES_BY_NAME.keys()
    others = said - names - _NO_TOPIC
    if not names or len(others) > _MOST_OTHER_TERMS or _OWN.isdisjoint(words(question)):
        return None
    return StatementKind(frozenset().union(*map(_CUES_BY_NAME.__getitem__, names)), bool(others))
