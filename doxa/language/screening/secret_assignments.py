"""Secrets that are assigned to a name, as in an environment, JSON, YAML, XML, code, a query string or a flag."""

import re
from collections.abc import Iterator

from doxa.language.screening.secret import Secret
from doxa.language.screening.secret_values import can_be, is_code, is_description, is_odd, kind_under

_MOST = 4096
"""The longest value that is read after a name."""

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


def value_at(text: str, at: int) -> tuple[str, int, bool]:
    """The value that starts here, where it starts without its quotes, and whether it has any."""
    if not (found := _VALUE.match(text, at)):
        return "", at, False
    for group in ("quoted", "bold"):
        if found[group] is not None:
            return found[group], found.start(group), True
    value = found["bare"].rstrip(".:")
    for opening, closing in ("()", "{}", "[]"):
        if opening not in value:
            value = value.rstrip(closing)
    return value, at, False


def assigned_secrets(text: str, lower: str) -> Iterator[Secret]:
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
            value, start, quoted = value_at(text, found.end())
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
                sure = bool(alone) and ":" in sign and not is_description(value)
            if sure:
                yield Secret(start, end, kind)
