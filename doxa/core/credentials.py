"""Credentials in text, and the text without them. Redaction cannot be undone, so a doubtful case is left alone."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from doxa.core.escapes import Reading, has_break, unescaped
from doxa.core.secret_values import can_be, is_code, is_odd, is_placeholder, kind_under
from doxa.core.token_formats import Span, tokens_in


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


_ROUNDS = 6
_MOST = 4096
"""The longest value that is read after a name."""

# Too short for a token, and without the punctuation or the words that introduce a value.
_HARMLESS = re.compile(r"(?>[A-Za-z0-9_.,'()-]{1,19}+(?: |\Z))*+")
_TELLING = re.compile(
    r"p(?:ass|w|in\b)|key|token|secret|bearer|identified| -"
    r"|senha|contrasena|wachtwoord|code|combination|cred|log(?:in|ged| in)|user|phrase|mnemonic"
)
_REDACTED = re.compile(r"\[REDACTED:[a-z_]{1,30}\]")

# One pattern for each word: a search for a literal is many times faster than one for alternatives.
_ENDINGS = "pass pw psk secret token key credential auth pin".split()
_NAMED = [
    re.compile(
        rf"""{ending}[a-z0-9_]{{0,24}}+(?P<sign>\\?["'`*]{{0,2}}\]?(?:: ?str)?[ \t]{{0,20}}(?::=|=>|=(?!=)|:(?!:)|>)"""
        rf"""(?:\*\* )?[ \t]{{0,20}}|["'], ?(?=["'])| (?=[^ ]{{4}}))"""
        if ending in ("pass", "secret", "token", "key")
        else rf"""{ending}[a-z0-9_]{{0,24}}+(?P<sign>["']?[ \t]{{0,20}}[=:][ \t]{{0,20}})"""
    )
    for ending in _ENDINGS
]
_NAME_BACKWARDS = re.compile(r"[A-Za-z0-9_.-]*(?: (?i:ipa|ssecca|terces|etavirp)\b)?")
_VALUE = re.compile(
    rf"""(?:[bru]?\\?(?P<quote>["'`])|(?P<curly>[\u201c\u2018]))(?P<quoted>[^\n\u201c\u2018]{{0,{_MOST}}}?)"""
    rf"""(?(quote)\\?(?P=quote)|[\u201d\u2019])|\*\*(?P<bold>[^\s*]{{4,100}})\*\*"""
    rf"""|(?P<bare>(?>[^\s"'`;,&<\u3002\uff0c]|&(?!\w{{1,30}}=)){{1,{_MOST}}}+)"""
)
_LINE_END = re.compile(r"[ \t]{0,80}(?:#|\r?\n|\Z)")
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
        ("password", r"pin(?<!\wpin)(?: code| number)?"),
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
_TOLD_IN_HAN = re.compile(
    r"(?:\u5bc6[\u7801\u78bc]|\u30d1\u30b9\u30ef\u30fc\u30c9|\ube44\ubc00\ubc88\ud638)"
    r" ?[\u662f\u4e3a\u306f\ub294:\uff1a] ?([!-~]{4,100})"
)
_OWNED = re.compile(r"\b(?:my|our|his|her|their|wi-?fi|admin|root|guest)(?: [\w'-]+){0,2} \Z")
_CARD = re.compile(r"\b(?:my|our|his|her|their|card|atm|sim|phone|door|bank)(?: [\w'-]+){0,2} \Z")
_SENTENCE_END = re.compile(r"[.!,]?(?:\s|\Z)(?<![\w] )")
_DESCRIPTION = re.compile(
    r"[a-z-]+(?:ed|ing|ble|ful|less|ous|ive|ly|ure|ent|ant|ic|al|er|est|ory|ary|en)|\w+-\w+"
    r"|long|short|easy|hard|safe|simple|complex|fine|good|okay|great|gone|lost|there|same|private|unique|random"
    r"|down|awful|dumb|stupid|known|what|that|mine|ready|valid|\w+(?:thing|where)|crap|garbage|trash|solid|tricky"
)
# Each is a cue in lower case, a kind, and a pattern whose last group is the secret.
_PLACED = [
    (cue, kind, re.compile(pattern))
    for cue, kind, pattern in (
        ("://", "password", r"://[^\s:/?#\"'<>\[]{0,100}+:((?!\d+[/?#])[^\s/\"'<>]{3,200})@(?=[\w\[$<{])"),
        ("bearer ", "token", r"(?i)bearer ([\w.~+/-]{12,}+=*)"),
        ("authorization", "header", r"(?i)authorization\W{1,6}(?:basic|bearer|token|bot|apikey) ([\w.~+/-]{8,}+=*)"),
        ("curl ", "password", r" (?:-u|--user)[ =]?[\"']?[\w.@-]{1,80}:((?!\d+\s)[^\s\"']{4,200})"),
        ("mysql", "password", r"mysql\w{0,8}(?: [^\s]{1,80}+){0,8}? -p[\"']?([^\s\"']{4,200})"),
        ("sshpass", "password", r"sshpass -p ?[\"']?([^\s\"']{4,200})"),
        (" login ", "password", r"(?:docker|podman|az) login(?: \S{1,80}+){0,8}? -p [\"']?([^\s\"']{4,200})"),
        ("redis-cli", "password", r"redis-cli(?: \S{1,80}+){0,8}? -a [\"']?([^\s\"']{4,200})"),
        ("identified by", "password", r"(?i)identified by ['\"]([^'\"\n]{4,200})['\"]"),
        (" password '", "password", r"(?:WITH|with|ENCRYPTED|LOGIN) (?:PASSWORD|password) '([^'\n]{4,200})'"),
        ("sig=", "token", r"[?&]sig=([\w%+/=]{40,})"),
        ("cookie", "token", r"(?i)cookie: [^\n]{0,200}?(?:sess\w{0,10}|sid|auth\w{0,10})=([\w%.+/-]{16,}+=*)"),
        ("auth", "password", r"(?:auth ?= ?|Auth)\([\"'][\w.@-]{1,80}[\"'], ?[\"']([^\s\"']{4,200})[\"']\)"),
        (".login(", "password", r"\.login\([\"'][\w.@-]{1,80}[\"'], ?[\"']([^\s\"']{4,200})[\"']\)"),
        ("securestring", "password", r"(?i)convertto-securestring (?:-string )?[\"']([^\s\"']{4,200})[\"']"),
        ("chpasswd", "password", r"echo [\"']?[\w.-]{1,40}:([^\s\"']{4,200})[\"']? ?\| ?(?:sudo )?chpasswd"),
        ("sudo -s", "password", r"echo [\"']?([^\s\"']{4,200})[\"']? ?\| ?sudo -S"),
        ("machine ", "password", r"machine \S{1,100}+\s{1,9}login \S{1,80}+\s{1,9}password (\S{4,200})"),
        ("openssl ", "password", r" -pass(?:in|out)? pass:([^\s\"']{4,200})"),
        ("value", "password", r"name: \w{0,40}(?:PASSWORD|SECRET|TOKEN|API_KEY)\n {0,20}value: \"?([^\s\"]{4,200})"),
    )
]
_ODD = r"[\"'`]?(?P<value>[^\s\"'`,;:/]{5,100}?)[\"'`]?(?=[.,;)]?(?:\s|\Z))"
_ACCOUNT = r"[\w.@+-]{2,60}+"
# The same, in lower case, for wording that only points to a secret if the value is unlike a word.
_HINTED = [
    (cues.split("|"), kind, re.compile(pattern))
    for cues, kind, pattern in (
        (
            "cred|login|log in|logon|sign in|user",
            "password",
            r"(?:cred(?:ential)?s?|log ?[io]n|sign in|user(?:name)?/pass(?:word)?)(?: details| info)?"
            rf"(?: (?:for|to)(?: [\w.-]{{1,30}}+){{1,4}}?)?(?::| is| are| with| as):? {_ACCOUNT}(?::| ?/ ?){_ODD}",
        ),
        (" pass ", "password", rf"(?:user(?:name)?|login):? {_ACCOUNT},? (?:and )?pass {_ODD}"),
        (
            "the pass|my pass|wifi pass|new pass|admin pass|root pass|your pass|our pass",
            "password",
            rf"(?<!\S){_ODD} (?:as|is) (?:the|my|our|your) (?:[\w-]{{1,20}} )?pass(?:word|phrase|code)"
            r"(?=[.,!]|\s*\Z| (?:for|to|on|of|and|when|if)\b)",
        ),
        (
            "code|combination",
            "password",
            r"(?:(?:door|gate|garage|alarm|safe|lock|lockbox|keypad|padlock|unlock) (?:code|combination)"
            r"|(?:code|combination) (?:for|to) (?:\w{1,12} ){1,3}(?:door|gate|garage|alarm|safe|lock|lockbox|keypad))"
            r"(?: is(?: now)?:?|:) (?P<value>\d[\d-]{2,10}\d)\b",
        ),
        (
            "backup code|recovery code|recovery key",
            "password",
            r"(?:backup|recovery) (?:codes?|key)(?: for(?: \w{1,20}){1,3}?)?(?: is:?| are:?|:) "
            r"(?P<value>(?:(?=[a-z-]{0,20}\d)[a-z\d][a-z\d-]{7,60}+(?:, (?=[a-z-]{0,20}\d))?){1,16})",
        ),
        (
            "key",
            "api_key",
            r"\bkey(?<!public key)(?<!primary key)(?<!cache key)(?<!idempotency key)(?<!gpg key)(?<!signing key)"
            r"(?: (?:for|to)(?: [\w.-]{1,30}+){1,4}?)?(?: is(?: now)?:?) [\"'`]?(?P<value>[\w+/-]{24,200}+=*)",
        ),
    )
]
_SEED = re.compile(
    r"(?:(?:seed|recovery) phrase|mnemonic)(?: is:?|:| ?=) [\"']?"
    r"((?:[a-z]{3,8} ){11}(?:(?:[a-z]{3,8} ){12})?[a-z]{3,8})\b"
)
_NOT_IN_A_SEED = re.compile(r"\b(?:the|and|that|with|your|for|are|from|which|was)\b")


def secrets_in(text: str, name: str | None = None) -> list[Secret]:
    """Sorted spans that do not overlap. `name` is the predicate or key that the text is the value of."""
    kind = kind_under(name) if name else None
    if not kind and len(text) < 200 and _HARMLESS.fullmatch(text) and not _TELLING.search(text.lower()):
        return []
    secrets = _found(text, kind)
    # Taking a secret out changes what stands beside it, which may then read as one.
    for _ in range(_ROUNDS):
        if not secrets or not (more := _found(redacted(text, secrets), kind)):
            return secrets
        secrets = sorted([*secrets, *_moved_back(more, secrets)])
    return [Secret(0, len(text), "secret")]


def redacted(text: str, secrets: Sequence[Secret]) -> str:
    """With the secrets that `secrets_in` gave, the result has none."""
    parts, done = [], 0
    for secret in secrets:
        parts += [text[done : secret.start], _placeholder(secret)]
        done = secret.end
    return "".join([*parts, text[done:]])


def moved(offset: int, secrets: Sequence[Secret], end: bool) -> int:
    """The offset in the redacted text. One inside a secret goes to the placeholder's start, or if `end`, its end."""
    shift = 0
    for secret in secrets:
        if offset <= secret.start:
            break
        if offset < secret.end:
            return secret.start + shift + (len(_placeholder(secret)) if end else 0)
        shift += _growth(secret)
    return offset + shift


def _placeholder(secret: Secret) -> str:
    return f"[REDACTED:{secret.kind}]"


def _growth(secret: Secret) -> int:
    return len(_placeholder(secret)) - (secret.end - secret.start)


def _moved_back(more: Sequence[Secret], secrets: Sequence[Secret]) -> Iterator[Secret]:
    shifts = [0, *accumulate(map(_growth, secrets))]
    ends = [secret.end + shift for secret, shift in zip(secrets, shifts[1:], strict=True)]
    for start, end, kind in more:
        shift = shifts[bisect_right(ends, start)]
        yield Secret(start - shift, end - shift, kind)


def _found(text: str, kind: str | None) -> list[Secret]:
    if "[REDACTED:" in text:
        text = _REDACTED.sub(lambda found: "\0" * len(found[0]), text)
    secrets = joined(span for span in _spans_through_escapes(text) if "\0" not in text[span[0] : span[1]])
    if kind and "\0" not in text and can_be(kind, value := text.strip()):
        start = text.index(value)
        return joined([*secrets, (start, start + len(value), kind)])
    return secrets


def _spans_through_escapes(text: str) -> list[Span]:
    """What the rules find once escapes are decoded, and also in the text as it stands.

    Both are needed: the `%20` in a password may be an escape, or three of its characters.
    """
    decoded = unescaped(text)
    if not decoded.layers:
        return list(_spans(text))
    spans = _spans_as_written(decoded)
    found = joined(spans)
    # A colour code usually parts two words, but a search that highlights its match puts one inside a word.
    without_colours = unescaped(text, colour_code="")
    others = [Reading(text)] if without_colours.text == decoded.text else [Reading(text), without_colours]
    for reading in others:
        for start, end, kind in _spans_as_written(reading):
            is_quoted = kind == "password" and text[start - 1 : start] == text[end : end + 1] in ('"', "'")
            runs_on = has_break(text[start:end]) and not is_quoted and _overlaps(found, start, end)
            if not runs_on:
                spans.append((start, end, kind))
    return spans


def _spans_as_written(reading: Reading) -> list[Span]:
    return [(*reading.as_written(start, end), kind) for start, end, kind in _spans(reading.text)]


def _overlaps(secrets: Sequence[Secret], start: int, end: int) -> bool:
    index = bisect_right(secrets, start, key=lambda secret: secret.end)
    return index < len(secrets) and secrets[index].start < end


def _spans(text: str) -> Iterator[Span]:
    lower = text.replace("\u0130", "i").lower()  # the one letter whose lower case is longer
    return chain(tokens_in(text), *(find(text, lower) for find in (_placed, _assigned, _told, _hinted)))


def joined(spans: Iterable[Span]) -> list[Secret]:
    """Of those that start together, the one that was found first gives the kind."""
    secrets: list[Secret] = []
    for start, end, kind in sorted(spans, key=lambda span: span[0]):
        if secrets and start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(end, secrets[-1].end))
        else:
            secrets.append(Secret(start, end, kind))
    return secrets


def _placed(text: str, lower: str) -> Iterator[Span]:
    """In URLs, headers and the arguments of well-known commands."""
    for cue, kind, pattern in _PLACED:
        for found in pattern.finditer(text) if cue in lower else ():
            value = found[1].rstrip(".") if kind != "password" else found[1]
            span = found.start(1), found.start(1) + len(value)
            if kind == "header":
                if not is_placeholder(value) and not is_code(value) and not value[1:].islower():
                    yield *span, "token"
            elif can_be(kind, value):
                yield *span, kind
    for found in _TOLD_IN_HAN.finditer(text) if not text.isascii() else ():
        if is_odd(found[1]) and can_be("password", found[1]):
            yield *found.span(1), "password"


def _hinted(text: str, lower: str) -> Iterator[Span]:
    """Beside an account's name, before the word that names it, or as the code of a lock or a wallet."""
    for cues, kind, pattern in _HINTED:
        for found in pattern.finditer(lower) if any(cue in lower for cue in cues) else ():
            start, end = found.span("value")
            value = text[start:end].partition(", ")[0]
            if (is_odd(value) or value.replace("-", "").isdigit()) and not is_code(value) and can_be(kind, value):
                yield start, end, kind
    for found in _SEED.finditer(lower) if " phrase" in lower or "mnemonic" in lower else ():
        if not _NOT_IN_A_SEED.search(found[1]):
            yield *found.span(1), "secret"


def _value_at(text: str, at: int) -> tuple[str, int, bool]:
    """The value that starts here, where it starts without its quotes, and whether it has any."""
    if not (found := _VALUE.match(text, at)):
        return "", at, False
    if group := "quoted" if found["quoted"] is not None else "bold" if found["bold"] else None:
        return found[group], found.start(group), True
    value = found["bare"].rstrip(".:")
    for opening, closing in ("()", "{}", "[]"):
        if opening not in value:
            value = value.rstrip(closing)
    return value, at, False


def _assigned(text: str, lower: str) -> Iterator[Span]:
    """After a name, as in an environment, JSON, YAML, XML, code, a query string or a flag."""
    for pattern in _NAMED:
        read = 0
        for found in pattern.finditer(lower):
            sign, name_end = found["sign"], found.start("sign")
            before = text[max(0, name_end - 60) : name_end]
            name = (_NAME_BACKWARDS.match(before[::-1]) or [""])[0][::-1]
            flag = name.startswith("--")
            if name_end < read or (sign == " " and not flag and not (name.isupper() and "_" in name)):
                continue
            if not (kind := kind_under(name)):
                continue
            value, start, quoted = _value_at(text, found.end())
            if len(value) > 200:
                read = start + len(value)  # or "key=key=key=..." would be read to its end from each name
            if not can_be(kind, value) or (not quoted and is_code(value)):
                continue
            lead, end = before.removesuffix(name), start + len(value)
            if sign == ">":
                sure = lead.endswith("<") and text.startswith("</", end)
            elif "," in sign or (sign == " " and not flag):
                sure = is_odd(value)
            elif quoted:
                sure = value == value.strip() and not value.startswith((")", ",", "+"))
            elif kind != "password" or is_odd(value):
                sure = True
            elif sign == "=":
                sure = (flag or name.isupper() or lead.endswith((";", "?", "&"))) and not value.isupper()
            elif flag:
                sure = not value.isupper() and bool(_LINE_END.match(text, end) or text.startswith(" -", end))
            else:
                alone = lead.rstrip(" \t-")[-1:] in ("", "\n") and _LINE_END.match(text, end)
                sure = bool(alone) and ":" in sign and not _DESCRIPTION.fullmatch(value.lower())
            if sure:
                yield start, end, kind


def _told(text: str, lower: str) -> Iterator[Span]:
    """In a sentence, such as "the password for the router is ..."."""
    for kind, pattern in _TOLD:
        read = 0
        for found in pattern.finditer(lower):
            if found.start() < read:
                continue
            value, start, quoted = _value_at(text, found.end())
            if not quoted:
                value = value.rstrip("?")
            end = start + len(value)
            if len(value) > 200:
                read = end
            if not can_be(kind, value) or (not quoted and is_code(value)):
                continue
            before = lower[max(0, found.start() - 50) : found.start()]
            if found[0].startswith("pin"):
                sure = value.isdigit() and len(value) <= 8 and found["none"] is None and bool(_CARD.search(before))
            elif found["none"] is not None:
                direct = len(found[0].split()) == 1
                sure = (
                    direct and is_odd(value) and not value.isdigit() and len(value) >= (6 if kind == "password" else 20)
                )
            elif is_odd(value) or kind != "password":
                sure = len(value) >= (4 if kind == "password" else 12)
            elif quoted:
                sure = not found[0].rstrip().endswith(":") and not _DESCRIPTION.fullmatch(value)
            else:
                sure = bool(not found["to"] and _OWNED.search(before) and _SENTENCE_END.match(text, end))
                sure &= value.isalpha() and len(value) >= 6 and not _DESCRIPTION.fullmatch(value.lower())
            if sure:
                yield start, end, kind
