"""Credentials that their form alone gives away."""

import re
from collections.abc import Iterator

_ANY, _URL_SAFE, _HEX = "[A-Za-z0-9]", "[A-Za-z0-9_-]", "[0-9a-f]"
_FORMATS = {
    "doxa_key": f"doxa_{_HEX}{{64}}",
    "anthropic_key": f"sk-ant-{_URL_SAFE}{{24,}}",
    "openai_key": f"sk-(?:proj|svcacct|admin|None)-{_URL_SAFE}{{24,}}|sk-{_ANY}{{20,}}",
    "aws_key": "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}",
    "github_token": f"gh[pousr]_{_ANY}{{30,}}|github_pat_\\w{{40,}}",
    "gitlab_token": f"gl(?:pat|dt|rt|ptt|cbt|oas|soat)-{_URL_SAFE}{{20,}}",
    "google_key": f"AIza{_URL_SAFE}{{30,}}|(?:GOCSPX-|ya29\\.|1//0){_URL_SAFE}{{24,}}(?:\\.{_URL_SAFE}{{20,}})?",
    "slack_token": f"(?:xox[abeoprs]|xapp)-\\d{_URL_SAFE}{{14,}}",
    "stripe_key": f"[sr]k_(?:live|test)_{_ANY}{{16,}}|whsec_{_ANY}{{24,}}",
    "sendgrid_key": f"SG\\.{_URL_SAFE}{{16,32}}\\.{_URL_SAFE}{{30,}}",
    "twilio_key": f"SK{_HEX}{{32}}",
    "npm_token": f"npm_{_ANY}{{30,}}",
    "pypi_token": f"pypi-Ag{_URL_SAFE}{{40,}}",
    "huggingface_token": f"(?:hf|api_org)_{_ANY}{{30,}}",
    "telegram_token": f"(?:bot)?\\d{{8,10}}:AA{_URL_SAFE}{{30,}}",
    "discord_token": f"[MNO]{_ANY}{{23,27}}\\.{_URL_SAFE}{{6}}\\.{_URL_SAFE}{{27,}}",
    "jwt": f"eyJ{_URL_SAFE}{{8,}}+\\.{_URL_SAFE}{{3,}}+\\.{_URL_SAFE}{{8,}}+(?:\\.{_URL_SAFE}{{8,}}+){{0,2}}",
    "private_key": "AGE-SECRET-KEY-1[A-Z0-9]{50,}",
    "api_key": (
        f"(?:gsk_|xai-|pplx-|r8_|sk-or-v1-|do[opr]_v1_|shp(?:at|ca|pa|ss)_|lin_api_|ntn_|secret_|sbp_|rubygems_|nfp_"
        f"|figd_|dp\\.(?:pt|st)\\.|tvly-|pul-|sk_){_ANY}{{32,}}"
        f"|(?:nvapi-|dckr_pat_|hv[sb]\\.|glsa_|sntry[su]_|sq0(?:atp|csp)-|PMAK-|pscale_(?:tkn|pw)_|lsv2_(?:pt|sk)_"
        f"|pcsk_|sb_secret_|tskey-|NRAK-){_URL_SAFE}{{22,}}|ATATT3[A-Za-z0-9_=-]{{40,}}"
        f"|(?:dapi|key-){_HEX}{{32}}|{_HEX}{{32}}-us\\d\\d?"
    ),
}
_TOKEN = re.compile(
    f"(?<!{_URL_SAFE})(?:{'|'.join(f'(?P<{kind}>{form})' for kind, form in _FORMATS.items())})(?!{_ANY})", re.ASCII
)
_LONG_RUN = re.compile(r"[!-~][!-~]{19,}")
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


def tokens_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and kind of each."""
    for run in _LONG_RUN.finditer(text) if has_long_run(text) else ():
        for found in _TOKEN.finditer(text, *run.span()):
            if not is_made_up(found[0]):
                yield *found.span(), str(found.lastgroup)
        for found in _WEBHOOK.finditer(text, *run.span()):
            if not is_made_up(found[1]):
                yield *found.span(1), "webhook"
    if "PRIVATE KEY" in text:
        for found in _KEY_BLOCK.finditer(text):
            if len(set(found["body"])) > 8:
                yield *found.span(), "private_key"
