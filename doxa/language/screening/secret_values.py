"""Which names announce a secret, and which values can be one."""

import re
from functools import lru_cache

from doxa.language.screening.token_formats import is_made_up

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SUFFIXES = frozenset("is value prod production dev staging test live string str base".split())
_ABOUT = frozenset(
    "forgot forgets change changed changes require requires required needs show hide allow hashed ask prompt "
    "no next page pagination continuation cursor sync cancellation eos bos pad unk sep cls mask stop start end "
    "public publishable favorite favourite idempotency".split()
)
_PASSWORD = re.compile(
    r"(?:pass ?(?:word|phrase|code)|passwd|passwort|. pwd?|(?:db|smtp|mail|user|admin|root|ftp|sql|redis|wifi) ?pass"
    r"|(?:^|has |card |atm |bank |sim |phone |door )pin(?= code$| number$)(?: code| number)|(?:has|card|atm|sim) pin"
    r"|^pwd|\bpsk)$"
)
_KEY = re.compile(
    r"(?:(?:api|access|secret|private|auth|signing|encryption|master|account|app|client|license|licence|subscription"
    r"|service|role|session|admin|consumer|openai|anthropic|stripe|aws) ?key|secret|token|credentials?"
    r"|\bauth|authorization)$"
)
_STAND_INS = frozenset(
    "a an the my your our own some any new old here goes insert enter replace change me with this to of is not "
    "password passwords passwd pass pwd pw passphrase word secret secrets token key api apikey access auth user "
    "username name db database admin root example sample dummy fake test foo bar baz value client app id "
    "mypassword mypass yourpassword mysecret changeme changeit placeholder redacted hidden masked removed todo tbd "
    "none null nil true false yes no on off undefined empty blank unset set unknown required optional default "
    "str string bytes int bool boolean text varchar char object callable union secretstr self env prompt "
    "strong weak secure wrong incorrect invalid correct expired changed reset forgotten encrypted hashed n".split()
)
_TALK = frozenset(
    "password passwords passphrase your is must should the please enter see in stored ask same not of for".split()
)
_REFERENCE = re.compile(
    r"\$[{(]|\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|[a-z]+(?:[A-Z][a-z]+)+|\d|env:\w+)$|\$(?:2[abxy]|argon2\w*|[156y]|scrypt)\$"
    r"|pbkdf2|sha\d+[:$]|%(?:\(|s$|\w+%)|[#]?\{.*\}$|\{\{|<.*>$|<[a-z]+$|\[.*\]$|[~.]{0,2}/[\w.-]+/|\w+://|arn:"
    r"|(?:os\.|process\.env|ENV\[|self\.|this\.|vault:|env:)|.*(?:\.\.\.|\u2026|\*\*\*|\u2022\u2022)"
    r"|(?i:your|insert|replace|enter)[_ -]"
)
_CODE = re.compile(
    r"[(\[{*&!:]*[A-Za-z_][\w.]*[(\[]|[A-Za-z_]\w*(?:(?:\.|->|::)[A-Za-z_]\w*)+$|[(\[{\\-]|(?=\w*_)\w++$"
)
_SYMBOL = re.compile(r"[A-Za-z0-9][!@#$%^&*+=?~]+[A-Za-z0-9]|[@#$%^&]")
_LETTER, _DIGIT, _CASE_CHANGE = re.compile(r"[^\W\d_]"), re.compile(r"\d"), re.compile(r"[a-z][A-Z]")
_TECHNICAL = re.compile(
    r"(?i)(?:sha|md|aes|rsa|utf|base|wpa|argon|pbkdf|oauth|u?int)-?\d+[a-z-]*|\d+\+?-[a-z-]+|1password"
    r"|\d+(?:st|nd|rd|th|chars?|characters|bits?|days?)|\d+-\d+|[\w.+-]+@[\w-]+\.[a-z]{2,4}"
)
_DESCRIPTION = re.compile(
    r"[a-z-]+(?:ed|ing|ble|ful|less|ous|ive|ly|ure|ent|ant|ic|al|est|ory|ary|en)|\w+-\w+"
    r"|(?:strong|long|short|bett|weak|easi|saf|hard|simpl|old|new|clev|und|ov|rath|nev)er"
    r"|long|short|easy|hard|safe|simple|complex|fine|good|okay|great|gone|lost|there|same|private|unique|random"
    r"|down|awful|dumb|stupid|known|what|that|mine|ready|valid|\w+(?:thing|where)|crap|garbage|trash|solid|tricky"
)


@lru_cache(maxsize=4096)
def kind_under(name: str) -> str | None:
    """The kind of secret that a value of this name is. The last word decides: `passwordPolicy` is a policy."""
    words = [word.lower() for word in _WORDS.findall(name[-100:])]
    while words and words[-1] in _SUFFIXES:
        words.pop()
    if not _ABOUT.isdisjoint(words[-3:-1]):
        return None
    spoken = " ".join(words)
    if _PASSWORD.search(spoken):
        return "password"
    if not _KEY.search(spoken):
        return None
    if spoken.endswith("key"):
        return "api_key"
    return "token" if spoken.endswith("token") else "secret"


def is_placeholder(value: str) -> bool:
    if _REFERENCE.match(value) or is_made_up(value):
        return True
    words = [word.lower() for word in _WORDS.findall(value)]
    if not _DIGIT.search(value) and value.isascii() and _STAND_INS.issuperset(words):
        return True
    return " " in value and (not _TALK.isdisjoint(words) or len(words) > 8)


def is_code(value: str) -> bool:
    """Whether an unquoted value is a variable, a call or a type."""
    if value[:-1] in _STAND_INS and value[-1] in "12":
        return True
    if not _CODE.match(value):
        words = [word.lower() for word in _WORDS.findall(value)]
        return value.isalpha() and len(words) > 1 and words[-1] in _STAND_INS
    return not (value.replace("_", "").isalnum() and len(_DIGIT.findall(value)) > 1)


def is_odd(value: str) -> bool:
    """Whether it is unlike any word, so that a sentence cannot mean it as one."""
    if _TECHNICAL.fullmatch(value):
        return False
    return value.isdigit() or bool(_LETTER.search(value) and (_DIGIT.search(value) or _SYMBOL.search(value)))


def can_be(kind: str, value: str) -> bool:
    """People choose passwords, so nearly anything can be one. Keys and tokens look generated."""
    if len(value) < 4 or is_placeholder(value):
        return False
    if kind == "password":
        return True
    if len(value) < (12 if kind == "token" else 8) or " " in value or not value.isascii() or value.startswith("0x"):
        return False
    return (is_odd(value) and not value.isdigit()) or len(_CASE_CHANGE.findall(value)) > max(3, len(value) // 7)


def is_description(value: str) -> bool:
    """Whether a word more likely says what a password is like, as in "my password is terrible"."""
    return bool(_DESCRIPTION.fullmatch(value.lower()))
