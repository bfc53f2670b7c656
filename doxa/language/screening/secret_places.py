"""Secrets that their place gives away: in a URL, a header, a command's arguments or a table's column."""

import re
from collections.abc import Iterator

from doxa.language.screening.secret import Secret
from doxa.language.screening.secret_shapes import Shape, shape_of
from doxa.language.screening.secret_values import can_be, is_code, is_placeholder, kind_under

# Each is a cue in lower case, a kind, and a pattern whose last group is the secret.
_PLACED = [
    (cue, kind, re.compile(pattern))
    for cue, kind, pattern in (
        ("://", "password", r"://[^\s:/?#\"'<>\[]{0,100}+:((?!\d+[/?#])[^\s/\"'<>]{3,200})@(?=[\w\[$<{])"),
        ("bearer ", "token", r"(?i)bearer ([\w.~+/-]{12,}+=*)"),
        (
            "authorization",
            "header",
            r"(?i)authorization\W{1,6}(?:basic|bearer|token|bot|ssws|\w{0,12}key) ([\w.~+/-]{8,}+=*)",
        ),
        ("curl ", "password", r" (?:-u|--user)[ =]?[\"']?[\w.@-]{1,80}:((?!\d+\s)[^\s\"']{4,200})"),
        (" password '", "password", r"(?:WITH|with|ENCRYPTED|LOGIN) (?:PASSWORD|password) '([^'\n]{4,200})'"),
        ("sig=", "token", r"[?&]sig=([\w%+/=]{40,})"),
        ("auth", "password", r"(?:auth ?= ?|Auth)\([\"'][\w.@-]{1,80}[\"'], ?[\"']([^\s\"']{4,200})[\"']\)"),
        (".login(", "password", r"\.login\([\"'][\w.@-]{1,80}[\"'], ?[\"']([^\s\"']{4,200})[\"']\)"),
        ("securestring", "password", r"(?i)convertto-securestring (?:-string )?[\"']([^\s\"']{4,200})[\"']"),
        ("chpasswd", "password", r"echo [\"']?[\w.-]{1,40}:([^\s\"']{4,200})[\"']? ?\| ?(?:sudo )?chpasswd"),
        ("sudo -s", "password", r"echo [\"']?([^\s\"']{4,200})[\"']? ?\| ?sudo -S"),
        ("machine ", "password", r"machine \S{1,100}+\s{1,9}login \S{1,80}+\s{1,9}password (\S{4,200})"),
        ("openssl ", "password", r" -pass(?:in|out)? pass:([^\s\"']{4,200})"),
        ("value", "password", r"name: \w{0,40}(?:PASSWORD|SECRET|TOKEN|API_KEY)\n {0,20}value: \"?([^\s\"]{4,200})"),
        ("://", "token", r"://([A-Za-z0-9_-]{20,200}+)(?::|:x-oauth-basic)?@(?=\w)"),
        ("curl ", "token", r" (?:-u|--user)[ =]?[\"']?([\w-]{16,200}+):[\"']?(?!\S)"),
        ("jdbc:oracle", "password", r"jdbc:oracle:\w{1,8}:\w{1,30}/([^\s@]{4,200})@"),
        ("sqlplus ", "password", r"sqlplus (?:-\w )?\w{1,30}/([^\s@]{4,200})@"),
        ("@tcp(", "password", r"\w:([^\s\"':]{4,200})@tcp\("),
        (":5432:", "password", r":5432:[\w*-]{1,64}:[\w*-]{1,64}:(\S{4,200})"),
        ("identified ", "password", r"(?i)identified (?:with \w{1,40} )?by ['\"]([^'\"\n]{4,200})['\"]"),
    )
]
_COOKIES = re.compile(r"cookie[\"']?: ?[^\n]{1,4096}")
_SESSION_COOKIE = re.compile(r"(?:sess|sid|auth|remember|jwt|token)[\w-]{0,20}=([\w%.:+/-]{16,}+=*)")

_ARGUMENTS = r"(?: {1,4}(?:\\\n {0,20})?[^\s|;&]{1,120}+){0,12}?"
_ARGUMENT = r"[^\s-]\S{0,80}+"
# For each program, what stands before the password among its arguments.
_BEFORE_PASSWORD = {
    "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb 7z 7za rar unrar": "-p",
    "sshpass": "-p ?",
    "mongo mongosh mongodump mongorestore mongoexport mongoimport cypher-shell cqlsh rdesktop": "-p ",
    "docker podman helm az oc cf": rf"login{_ARGUMENTS} -p ",
    "sqlcmd bcp isql ipmitool zip unzip mosquitto_pub mosquitto_sub": "-P ?",
    "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami": "-w ?",
    "redis-cli valkey-cli": "-a ",
    "openssl": "-k ",
    "ssh-keygen": "-[NP] ",
    "plink putty pscp": "-pw ",
    "snmpwalk snmpget": "-[cAX] ",
    "xfreerdp": "/p:",
    "smbclient rpcclient": r"-U ?[\w\\/.-]{1,80}%",
    "lftp": r"-u [\w.@-]{1,80},",
    "http https": r"-a [\w.@-]{1,80}:",
    "htpasswd": rf"-\w{{0,4}}b\w{{0,4}} (?:{_ARGUMENT} )?{_ARGUMENT} ",
    "net": rf"(?:/user:{_ARGUMENT} |user {_ARGUMENT} (?=\S{{4,200}} /))",
}
_COMMANDS = {
    program: re.compile(rf"{_ARGUMENTS} {before}[\"']?(?![/-])([^\s\"']{{4,200}})")
    for programs, before in _BEFORE_PASSWORD.items()
    for program in programs.split()
}
_PROGRAM = re.compile(r"[\w-]+")
_OPTION_OF_ANY_PROGRAM = re.compile(
    r" -(?:(?P<user>(?:[uU]|-user|-username)[ =]\S{1,80}+ -[pP])|[pPwak]) [\"']?(?P<value>[^\s\"']{6,200})"
)

_HEADING = re.compile(r"[\w#/-]+(?: [\w#/()-]+){0,2}")
_SECRET_HEADINGS = [
    re.compile(rf"{word}[\"*]{{0,2}} {{0,40}}[|,;\t\r\n]") for word in ("password", "pwd", "secret", "token", "key")
]


def placed_secrets(text: str, lower: str) -> Iterator[Secret]:
    yield from _in_known_places(text, lower)
    yield from _in_cookies(text, lower)
    yield from _in_commands(text)
    yield from _in_columns(text, lower)


def _in_known_places(text: str, lower: str) -> Iterator[Secret]:
    for cue, kind, pattern in _PLACED:
        for found in pattern.finditer(text) if cue in lower else ():
            value = found[1].rstrip(".") if kind != "password" else found[1]
            span = found.start(1), found.start(1) + len(value)
            if kind == "header":
                is_word = value[1:].islower() and not shape_of(value)
                if not is_placeholder(value) and not is_code(value) and not is_word:
                    yield Secret(*span, "token")
            elif can_be(kind, value):
                yield Secret(*span, kind)


def _in_cookies(text: str, lower: str) -> Iterator[Secret]:
    for header in _COOKIES.finditer(lower):
        for cookie in _SESSION_COOKIE.finditer(lower, *header.span()):
            value = text[cookie.start(1) : cookie.end(1)].rstrip(".")
            if can_be("token", value):
                yield Secret(cookie.start(1), cookie.start(1) + len(value), "token")


def _in_commands(text: str) -> Iterator[Secret]:
    if " -" not in text and " /" not in text:
        return
    for option in _OPTION_OF_ANY_PROGRAM.finditer(text):
        shape = shape_of(option["value"])
        if shape is Shape.UNUSUAL or (option["user"] and shape not in (None, Shape.NUMBER, Shape.NAME)):
            yield Secret(*option.span("value"), "password")
    for program in _PROGRAM.finditer(text):
        command = _COMMANDS.get(program[0])
        if command and (found := command.match(text, program.end())) and can_be("password", found[1]):
            yield Secret(*found.span(1), "password")


def _in_columns(text: str, lower: str) -> Iterator[Secret]:
    """Under a heading such as "Password", in Markdown, CSV or a query's result."""
    if "\n" not in text or not any(heading.search(lower) for heading in _SECRET_HEADINGS):
        return
    separator, kinds, line_start = "", list[str | None](), 0
    for line in text.split("\n"):
        if any(kinds) and line.count(separator) + 1 == len(kinds):
            yield from _in_row(line.split(separator), kinds, line_start)
        elif line.strip("-+=|: \r"):  # a rule under the headings does not end the table
            separator = max("|\t,;", key=line.count)
            headings = [each.strip(' \r"*') for each in line.split(separator)]
            named = [each for each in headings if each]
            are_headings = len(named) > 1 and all(map(_HEADING.fullmatch, named))
            kinds = [kind_under(each) for each in headings] if are_headings else []
        line_start += len(line) + 1


def _in_row(cells: list[str], kinds: list[str | None], cell_start: int) -> Iterator[Secret]:
    for cell, kind in zip(cells, kinds, strict=True):
        value = cell.strip(" \r\"'`*")
        if kind and " " not in value and shape_of(value) and can_be(kind, value) and not is_code(value):
            start = cell_start + cell.index(value)
            yield Secret(start, start + len(value), kind)
        cell_start += len(cell) + 1
