"""Words that are shaped like a secret, and that the wording ties to a cue such as "password", "key" or "log in".

The less a word looks like a secret, the closer the tie must be.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from doxa.language.screening.secret import Secret
from doxa.language.screening.secret_cues import (
    CODE,
    CONNECTING,
    FOREIGN_PASSWORD,
    HARMLESS_KEY,
    KEY,
    KNOWN_ACCOUNT,
    LOCK,
    PASSWORD,
    SIGNING_IN,
    USER_AND_PASS,
    either,
    may_hold_cue,
    one_of,
)
from doxa.language.screening.secret_shapes import Shape, shaped_words

_REACH_BEFORE_CHARS, _REACH_AFTER_CHARS = 120, 60

_WORD = r"[\w'\u2019@/+-]++(?:\.[\w@/-]++)*+"
_NO_FULL_STOP = r"(?:[^.?!\n]|\.(?=\w))"
_IN_SENTENCE = _NO_FULL_STOP + "{0,80}"
_SIGN = r"""["'`*\])]{0,3} {0,8}(?:[:=>|\u2013\u2014\u2192\uff1a]{1,2}|->?(?= ))"""
_IS = r"(?: (?:is|was|are|will be|should be|ist|es|est|é|è)|['\u2019]s)(?: (?:now|still|just|currently|actually))?"
_USING = one_of("(?<!shared\\s)with using uses? used try type enter input paste punch_in put_in")
_VALUE = r"""[ \t"'`*(\[\u201c\u2018]{0,8}+\Z"""
"""Where the value starts, after any spaces and quotes."""

# What may stand between a cue and the value that follows it.
_WHOSE = rf"(?: (?:for|of|on|at|in|to|from|del?|i|we|you|they|that|which|\w+ed)\b(?: {_WORD}){{0,7}}| \([^)]+\))"
_NAMING_WAYS = either(
    r"""["'], ?(?=["'])|,?(?=[ (])| to""",  # password X
    rf"{_WHOSE}?{_SIGN}",  # password for the NAS: X
    rf"{_WHOSE}?(?: (?:here|now|again|today))?{_IS}:?",
    rf"{_WHOSE}?(?:{_IS}| \w+ been)? (?:set|changed|reset|updated|rotated) to:?",
    r" from \S+ to",
    r"(?: (?:is|for|\d+|\w+ed|below|here)(?: \S+){0,5})?:(?: [|>]-?)?\s+",  # the password is below: X
    r"(?:\W{1,20}(?:key\W{1,20})?|(?: \S{1,40}){1,2} --)(?:value|default|body|string)\W{1,4}",  # password, value: X
    rf"(?: {_WORD}){{0,7}}\?\s+(?:\w+: )?",  # What is the password? X
    rf"(?: {_WORD}){{0,7}}[.?!,;:]?\s+(?:\w+:? ){{0,2}}(?:it|one)(?:{_IS}| to):?",  # I changed the password. It's X
)
_NAMING = rf"(?![a-z])(?:[_-](?:prod|production|staging|dev|data|\d+))?{_NAMING_WAYS}{_VALUE}"
_FOREIGN_IS = one_of("ist lautet es est é è är er is to je jest на")
_FOREIGN_NAMING = rf"(?:(?: {_WORD}){{0,5}}(?: {_FOREIGN_IS}|{_SIGN})|[^ -~]{{0,3}}(?<![了年])){_VALUE}"
_ACCOUNT = r"[\w.@+-]{2,60}"
_WITH_ACCOUNT = (
    rf"""(?:{_IN_SENTENCE}(?:{_IS}|{_USING}| as|[:=,(]))?[ "'`(]{{0,3}}{_ACCOUNT}(?: ?/ ?|:|["'], ?)["'`]?\Z"""
)

# What may stand between the value and a cue that follows it.
_IS_THE = r"""["'`*]* (?:is|as|was|should be) (?:the|my|our|your|his|her|their) (?:[\w'-]+ ){0,2}"""
_IN_ORDER = rf"""["'`*]* (?:to|when|if|at|for|on|into) (?:{_WORD} ){{0,6}}"""
_USED = f"{_USING} {_VALUE}"

# A cue names the value only as the last noun of its phrase: "the token for CI", but not "the token bucket".
_NO_NOUNS = one_of(
    "for to on of at in from and but or so then when if as with that which i we you they he she it is was are has had "
    r"got will should now here again please prompt [a-z]+ed"
)
_LAST_NOUN = rf"(?!\w)(?! (?!{_NO_NOUNS})[a-z])"
_LATER = rf"{_LAST_NOUN}{_IN_SENTENCE}(?:{_USING}|{_IS}|[,:]| now| ->| [-\u2013\u2014\u2192]) {_VALUE}"

_KEYS = Shape.GENERATED | Shape.HEX
_LIKELY = Shape.NUMBERED | Shape.UNUSUAL | Shape.GENERATED
_PASSWORDS = _LIKELY | Shape.WITH_DIGIT
_ANY = ~Shape(0)


class _Tie(NamedTuple):
    """`before` and `after` are patterns for what stands on either side of the value, in lower case."""

    kind: str
    shapes: Shape
    before: str = ""
    after: str = ""


_TIES = [
    _Tie("password", _PASSWORDS | Shape.HEX | Shape.UUID, PASSWORD + _NAMING),
    _Tie("password", _ANY, FOREIGN_PASSWORD + _FOREIGN_NAMING),
    _Tie("password", _ANY, after=_IS_THE + PASSWORD + _LAST_NOUN),
    _Tie("password", _ANY, f"{USER_AND_PASS} {_VALUE}"),
    _Tie("password", _PASSWORDS, _USED, _IN_ORDER + PASSWORD + _LAST_NOUN),
    _Tie("password", _LIKELY, PASSWORD + _LATER),
    # PINs and the codes of locks.
    _Tie("password", Shape.NUMBER, CODE + _NAMING, r"(?! (?:of|[a-z]{3,}s)\b)"),
    _Tie("password", Shape.NUMBER, after=_IS_THE + CODE + _LAST_NOUN),
    _Tie("password", Shape.NUMBER, _USED, _IN_ORDER + either(CODE, LOCK, "disarm")),
    # Keys and tokens of no known format.
    _Tie("api_key", _KEYS, KEY + _NAMING),
    _Tie("api_key", _KEYS, after=_IS_THE + KEY + _LAST_NOUN),
    _Tie("api_key", _KEYS, rf"(?:{KEY}|authenticates?){_LATER}|vault login \Z"),
    _Tie("api_key", _KEYS, _USED, _IN_ORDER + KEY + _LAST_NOUN),
    _Tie("api_key", Shape.UUID, "(?:(?:api|access|licen[cs]e)[ _-]?key|secret|token)" + _NAMING),
    _Tie("api_key", Shape.UUID, f"{KEY}{_WHOSE}?{_IS} {_VALUE}"),
    _Tie("secret", Shape.GENERATED, rf"{one_of('auth salt pepper')}{_NAMING}|jwt\.\w+\({_IN_SENTENCE}[\"']\Z"),
    _Tie("token", _KEYS, r"[?&](?:code|sig|[\w-]{0,10}signature)=\Z"),
    # Signing in, with no word for a password.
    _Tie("password", _ANY, rf"{SIGNING_IN}(?: (?:for|to)(?: {_WORD}){{1,4}})?(?::|{_IS}) [a-z][\w.@+-]+(?: ?/ ?|:)\Z"),
    _Tie("password", _PASSWORDS, either(SIGNING_IN, CONNECTING) + _WITH_ACCOUNT),
    _Tie("password", _PASSWORDS, f"{SIGNING_IN}{_IN_SENTENCE} {KNOWN_ACCOUNT} (?:and|with) {_VALUE}"),
    _Tie("password", _PASSWORDS, f"{SIGNING_IN} (?:with|as) {_ACCOUNT} (?:and|with) {_VALUE}"),
    _Tie("password", _PASSWORDS | _KEYS, rf"(?:echo|printf) (?:\S+ )?{_VALUE}", r"[\"']? ?\|[^\n|]* login "),
    _Tie("password", _LIKELY, rf"(?:{SIGNING_IN}|join (?:\S+ ){{0,2}}{CONNECTING}){_IN_SENTENCE}{_USED}"),
    _Tie("token", _KEYS, f"{SIGNING_IN}{_IN_SENTENCE} -[kt] {_VALUE}"),
    _Tie("password", _LIKELY, _USED, rf"[\"'`*]* to (?:{_WORD} ){{0,3}}{SIGNING_IN}"),
    _Tie("password", _LIKELY, rf"{KNOWN_ACCOUNT}(?::| / | \| )[\"'`]?\Z"),
    _Tie("password", Shape.UNUSUAL, rf"(?:{PASSWORD}|{SIGNING_IN}|{CONNECTING}|{KNOWN_ACCOUNT} ){_IN_SENTENCE}\Z"),
]
_LABELS = one_of(
    r"ids? uuid arn commit revision sha\d* md5 hash checksum digest fingerprint etag trace version name ssid hint"
)
_SOMETHING_ELSE = either(
    rf"{_LABELS}(?:{_IS}|{_SIGN})?{_VALUE}",
    rf"{one_of('an? the my your for of on from about named called')} \Z",
    rf"[,;] (?:the |my )?(?:user|username|login|host|server|database)(?:{_IS}|{_SIGN})?{_VALUE}",
    rf" (?:and|but) (?:the|my|our) (?!{KEY}|{PASSWORD}|{CODE}|pass|code|value)\w+{_IS}{_VALUE}",
    rf"{HARMLESS_KEY}(?:(?!{KEY}|{PASSWORD}){_NO_FULL_STOP})*\Z",
    r"""["']key["']: ?["']\Z|(?:\A|\s)key=["']?\Z""",  # of a record or an element
)
_FIELD = re.compile(r"[\s&?](?!(?i:value|default|body)=)\w+=\Z")
_INSIDE_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_compiled = cache(re.compile)
"""On first use, to keep the import quick."""


def tied_secrets(text: str) -> Iterator[Secret]:
    for start, end, shape in shaped_words(text):
        # They stop at a redacted value, so that taking one secret out never brings a cue nearer to another word.
        before = text[max(0, start - _REACH_BEFORE_CHARS) : start].rpartition("\0")[2]
        after = text[end : end + _REACH_AFTER_CHARS].partition("\0")[0].lower()
        # The value of a field, as in a line of a log, is what the field's own name says.
        field = _FIELD.search(before[-40:])
        if not may_hold_cue(field[0].lower() if field else before.lower() + after):
            continue
        if kind := _kind_of(shape, _INSIDE_CAMEL_CASE.sub("_", before).lower(), after):
            yield Secret(start, end, kind)


def _kind_of(shape: Shape, before: str, after: str) -> str | None:
    for tie in _TIES:
        if shape in tie.shapes and _compiled(tie.after).match(after) and _compiled(tie.before).search(before):
            return None if _compiled(_SOMETHING_ELSE).search(before) else tie.kind
    return None
