"""Credentials that their form alone gives away."""

import re
from collections.abc import Iterator
from functools import cache

from doxa.language.screening.randomness import could_be_generated, is_generated, is_hex
from doxa.language.screening.secret import Secret
from doxa.language.screening.token_scanner import token_scanner

_ANY, _URL_SAFE, _HEX = "[A-Za-z0-9]", "[A-Za-z0-9_-]", "[0-9a-f]"
# The formats that the scanner lacks, or reports only beside the vendor's name or a second credential.
_OTHER_FORMATS = {
    "doxa_key": f"doxa_{_HEX}{{64}}",
    "anthropic_key": f"sk-ant-{_URL_SAFE}{{24,}}",
    "openai_key": f"sk-None-{_URL_SAFE}{{24,}}|sk-{_ANY}{{20,}}",
    "aws_key": "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}",
    "google_key": f"(?:GOCSPX-|ya29\\.|1//0){_URL_SAFE}{{24,}}(?:\\.{_URL_SAFE}{{20,}})?",
    "slack_token": f"xoxp-\\d{_URL_SAFE}{{14,}}",
    "stripe_key": f"whsec_{_ANY}{{24,}}",
    "telegram_token": f"(?:bot)?\\d{{8,10}}:AA{_URL_SAFE}{{30,}}",
    "discord_token": f"[MNO]{_ANY}{{23,27}}\\.{_URL_SAFE}{{6}}\\.{_URL_SAFE}{{27,}}",
    # The scanner lacks encrypted ones. The look-ahead keeps "eyJ-eyJ-..." from being read again from each "eyJ".
    "jwt": f"eyJ(?:{_ANY}|[_-](?!eyJ)){{8,}}?\\.{_URL_SAFE}{{3,}}+(?:\\.{_URL_SAFE}{{8,}}){{1,3}}",
    "api_key": (
        f"(?:secret_|nfp_|dp\\.st\\.|tvly-|sk_){_ANY}{{32,}}"
        f"|(?:hvs\\.|sq0(?:atp|csp)-|tskey-|NRAK-){_URL_SAFE}{{22,}}"
        f"|ATATT3[A-Za-z0-9_=-]{{40,}}"
        f"|(?<![_-])key-{_HEX}{{32}}|{_HEX}{{32}}-us\\d\\d?"
    ),
}


def _any_of(patterns: dict[str, str]) -> str:
    """Matches at the start of a word, in a group that is named for the kind."""
    return f"(?<!{_ANY})(?:{'|'.join(f'(?P<{kind}>{pattern})' for kind, pattern in patterns.items())})"


_OTHER_TOKEN = re.compile(f"{_any_of(_OTHER_FORMATS)}(?!{_ANY})", re.ASCII)
_BODY = re.compile(r"[\w-]{15,}+(?:\.[\w-]{20,})*", re.ASCII)
_WORDS_AT_END = re.compile(r"(?<=[A-Za-z0-9]{12})(?:[_-]{1,2}(?:[a-z]{3,16}|[A-Z]{3,16})){0,4}[_-]{0,2}\Z")
_RUN = re.compile(r"[\w.+/=~:$!|-]{20,}", re.ASCII)
_WORD = re.compile(r"[\w.-]{20,}", re.ASCII)
_SEPARATORS = re.compile(r"[^A-Za-z0-9]+")
_BASE64_DATA = re.compile(r"[+/][A-Za-z0-9+/]{100}")
_MOST_PARTS_BEFORE, _MOST_PARTS_AFTER = 6, 3
"""How many words may be joined to a token that the scanner is asked about, as in `MY_MAPS_KEY_<token>_old`."""
_SHAPE = b" " * 33 + b"x" * 94 + b" " * 129
_WEBHOOK = re.compile(
    r"hooks(?:\.slack\.com/services/T\w{6,14}/B\w{6,14}|(?<=/api/webhooks)/\d{15,22})/([\w-]{20,})", re.ASCII
)
_MADE_UP = re.compile(r"(?i:x{6}|example|your[_-]?(?:api|key|token|secret)|placeholder|redacted)|0{12}|\*{3}")
# A block may be cut short, or lie in a JSON string with its line ends escaped.
_GAP = r"(?>\s|\\[nr])"
_KEY_BLOCK = re.compile(
    rf"-----BEGIN [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----"
    rf"(?>{_GAP}*+(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\-]{{0,80}}(?:-(?!-)[^\n\\-]{{0,60}}){{0,4}})*+"
    rf"(?P<body>(?>{_GAP}*+[A-Za-z0-9+/=]{{16,}}+)++)"
    rf"(?:(?:{_GAP}*+[A-Za-z0-9+/=.]++){{0,8}}{_GAP}*+-----END [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----)?"
)


def is_made_up(token: str) -> bool:
    """Whether it only shows what a token would look like."""
    return len(set(token[-16:])) < 3 or bool(_MADE_UP.search(token))


def has_long_run(text: str) -> bool:
    """Whether 20 characters stand together, as in any token. Many times faster than a pattern."""
    return b"x" * 20 in text.encode(errors="replace").translate(_SHAPE)


def tokens_in(text: str) -> Iterator[Secret]:
    """They may overlap."""
    runs = list(_RUN.finditer(text)) if has_long_run(text) else []
    spans = [Secret(*found.span(), str(found.lastgroup)) for run in runs for found in _matches(_OTHER_TOKEN, run)]
    spans += [Secret(*found.span(1), "webhook") for run in runs for found in _matches(_WEBHOOK, run)]
    # Most texts have no such run, and a process that meets none never loads the scanner.
    if random_runs := [run for run in runs if not is_hex(run[0]) and could_be_generated(run[0])]:
        spans += [span for run in random_runs for span in _prefixed_tokens(run)]
        spans += _scanned_tokens(text, random_runs)
    yield from (each for each in spans if not is_made_up(text[each.start : each.end]))
    if "PRIVATE KEY" in text:
        for found in _KEY_BLOCK.finditer(text):
            if len(set(found["body"])) > 8:
                yield Secret(*found.span(), "private_key")


def _matches(pattern: re.Pattern[str], run: re.Match[str]) -> Iterator[re.Match[str]]:
    return pattern.finditer(run.string, *run.span())


@cache
def _prefixed_token() -> re.Pattern[str]:
    return re.compile(f"{_any_of(token_scanner().prefixes)}(?={_URL_SAFE}{{15}})", re.ASCII)


def _prefixed_tokens(run: re.Match[str]) -> Iterator[Secret]:
    """A prefix that the scanner knows, then random text. Logs cut tokens short, and vendors make them longer."""
    text, read = run.string, 0
    for prefix in _matches(_prefixed_token(), run):
        if prefix.start() < read or not (found := _BODY.match(text, prefix.end())):
            continue
        read = found.end()
        words = _WORDS_AT_END.search(text, max(found.start(), read - 80), read)
        body = text[found.start() : words.start() if words else read]
        before = text[max(run.start(), prefix.start() - 20) : prefix.start()]
        # Ids have short prefixes too, as in `re_` or `ext_`, and so does random data, by chance.
        could_be_id = len(body) < 30 or (is_hex(body) and prefix.lastgroup == "api_key")
        is_doubtful = len(prefix[0]) <= 4 and (could_be_id or _is_data(before))
        is_random = is_generated(body) or (body.isalnum() and could_be_generated(body))
        if len(body) >= 15 and is_random and not is_doubtful:
            yield Secret(prefix.start(), prefix.end() + len(body), str(prefix.lastgroup))


def _is_data(text: str) -> bool:
    return len(text) >= 20 and not is_hex(text[:-1]) and is_generated(text)


def _scanned_tokens(text: str, runs: list[re.Match[str]]) -> Iterator[Secret]:
    candidates = sorted({span for run in runs for span in _candidates(run)})
    for index, offset, kind in token_scanner().tokens_among([text[start:end] for start, end in candidates]):
        start, end = candidates[index]
        token = text[start + offset : end]
        # Of a webhook's address, only the secret part is redacted.
        if could_be_generated(token) and "hooks.slack.com" not in token:
            yield Secret(start + offset, end, kind)


def _candidates(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The run, and each long word in it, with and without the names and punctuation at either end."""
    words = [] if _BASE64_DATA.search(run[0]) else [word for word in _matches(_WORD, run) if word.span() != run.span()]
    for stretch in (run, *words):
        separators = list(_matches(_SEPARATORS, stretch))
        starts = [stretch.start(), *(each.end() for each in separators[:_MOST_PARTS_BEFORE])]
        ends = [stretch.end(), *(each.start() for each in separators[-_MOST_PARTS_AFTER:])]
        yield from ((start, end) for start in starts for end in ends if end - start >= 20)
