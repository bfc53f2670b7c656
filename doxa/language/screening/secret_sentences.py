"""Secrets that a sentence states outright, such as "the password for the router is ...".

The wording leaves little doubt, so the value may be a plain word, or several.
"""

import re
from collections.abc import Iterator

from doxa.language.screening.secret import Secret
from doxa.language.screening.secret_assignments import value_at
from doxa.language.screening.secret_values import can_be, is_code, is_description, is_odd

_LINK = (
    r"(?:(?: (?:for|to|of|on|at|you|i|we|that|from|de|del|du|do|da|f\u00fcr)"
    r"(?: (?>[^\s,;:]|:(?! )){1,40}+){1,5}?)?"
    r"(?:(?: (?:is|was|es|est|ist|lautet|\u00e9|has been|will be)|['\u2019]s)"
    r"(?: (?:now|still|just|currently|actually|(?:set|changed|reset) to))?:?|:| (?:-|->|=|\u2013|\u2014|\u2192))"
    r"|(?P<to> (?:to|as))|(?P<none>)) "
)
_TOLD = [
    (kind, re.compile(word + _LINK))
    for kind, word in (
        ("password", "pass(?:word|phrase|code|wort|e(?<=mot de passe))"),
        ("password", r"pw(?<!\wpw)"),
        ("password", "contrase[n\u00f1]a"),
        ("password", "senha"),
        ("password", "wachtwoord"),
        ("password", "kennwort"),
        ("password", "has\u0142o"),
        ("password", "l\u00f6senord"),
        ("password", "\u043f\u0430\u0440\u043e\u043b\u044c"),
        ("api_key", "key(?:(?<=api.key)|(?<=apikey)|(?<=access.key)|(?<=secret.key)|(?<=license.key))"),
        ("token", "token"),
        ("secret", "secret"),
    )
]
_OWNED = re.compile(r"\b(?:my|our|his|her|their|wi-?fi|admin|root|guest)(?: [\w'-]+){0,2} \Z")
_SENTENCE_END = re.compile(r"[.!,]?(?:\s|\Z)(?<![\w] )")
_IS = r"(?: (?:for|to|of|on)(?: [\w.'-]{1,30}+){1,4}?)?(?: (?:is|are|was)(?: now)?:?|:| ?=)\s{1,4}[\"']?"
_END = r"(?=[\"']?(?:[.,;!]|[ \t]*+(?:\r?\n|\Z)))"
_CODE_WITH_DIGIT = r"(?=[a-z-]{0,20}\d)[a-z\d][a-z\d-]{7,60}+"
# Each is a cue, a kind, and a pattern in lower case for a secret that is made of several words or groups.
_IN_PARTS = [
    (cue, kind, re.compile(pattern))
    for cues, kind, wording in (
        (
            ["seed phrase", "recovery phrase", "mnemonic"],
            "secret",
            rf"{_IS}((?:[a-z]{{3,8}} ){{11}}(?:(?:[a-z]{{3,8}} ){{12}})?[a-z]{{3,8}})\b",
        ),
        (["passphrase"], "password", rf"{_IS}([a-z]{{3,12}}(?: [a-z]{{3,12}}){{3,7}}){_END}"),
        (["passphrase", "password"], "password", rf"{_IS}([a-z]{{3,12}}(?:[-.][a-z]{{3,12}}){{2,7}})(?![\w(\[-])"),
        (
            ["app password", "2fa secret", "totp secret", "setup key"],
            "password",
            rf"{_IS}([a-z\d]{{4}}(?: [a-z\d]{{4}}){{3}}(?:(?: [a-z\d]{{4}}){{4}})?)\b",
        ),
        (
            ["backup code", "recovery code", "recovery key", "license key", "licence key", "product key"],
            "password",
            rf"s?(?:{_IS}| )({_CODE_WITH_DIGIT}(?:,?\s{{1,4}}{_CODE_WITH_DIGIT}){{0,15}})",
        ),
    )
    for cue in cues
    for pattern in [cue + wording]
]
_GRAMMAR = re.compile(
    r"\b(?:the|and|that|with|your|you|for|are|from|which|was|not|too|very|only|when|self|config|settings|env|\w+ed)\b"
)
_NOT_IN_A_SEED = re.compile(r"\b(?:the|and|that|with|your|for|are|from|which|was)\b")


def stated_secrets(text: str, lower: str) -> Iterator[Secret]:
    yield from _single_values(text, lower)
    for cue, kind, pattern in _IN_PARTS:
        for found in pattern.finditer(lower) if cue in lower else ():
            grammar = _NOT_IN_A_SEED if kind == "secret" else _GRAMMAR
            is_prose = grammar.search(found[1]) or (is_description(found[1]) and not is_odd(found[1]))
            if not is_prose and (kind == "secret" or can_be(kind, found[1])):
                yield Secret(*found.span(1), kind)


def _single_values(text: str, lower: str) -> Iterator[Secret]:
    for kind, pattern in _TOLD:
        read = 0
        for found in pattern.finditer(lower):
            if found.start() < read:
                continue
            value, start, quoted = value_at(text, found.end())
            if not quoted:
                value = value.rstrip("?")
            end = start + len(value)
            if len(value) > 200:
                read = end
            if not can_be(kind, value) or (not quoted and is_code(value)):
                continue
            before = lower[max(0, found.start() - 50) : found.start()]
            if found["none"] is not None:
                direct = len(found[0].split()) == 1
                sure = (
                    direct and is_odd(value) and not value.isdigit() and len(value) >= (6 if kind == "password" else 20)
                )
            elif is_odd(value) or kind != "password":
                sure = len(value) >= (4 if kind == "password" else 12)
            elif quoted:
                sure = not found[0].rstrip().endswith(":") and not is_description(value)
            else:
                sure = bool(not found["to"] and _OWNED.search(before) and _SENTENCE_END.match(text, end))
                sure &= value.isalpha() and len(value) >= 6 and not is_description(value)
            if sure:
                yield Secret(start, end, kind)
