"""The token formats that Kingfisher knows. Only its offline scanner is used: no token is ever sent anywhere.

Its rules are made for source files, where a token has an exact length and stands between quotes or spaces. So it is
asked about candidates that have been cut out of the text, and its prefixes are read from its rules, to recognise a
token of another length.
"""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from kingfisher_sdk import Rules, Scanner

# The kinds that have a name of their own, by the start of the rule's id. Any other token is an `api_key`.
_KINDS = {
    "age": "private_key",
    "anthropic": "anthropic_key",
    "aws": "aws_key",
    "gcp": "google_key",
    "github": "github_token",
    "gitlab": "gitlab_token",
    "huggingface": "huggingface_token",
    "jwt": "jwt",
    "npm": "npm_token",
    "openai": "openai_key",
    "pypi": "pypi_token",
    "sendgrid": "sendgrid_key",
    "slack": "slack_token",
    "stripe": "stripe_key",
    "twilio": "twilio_key",
}
_VENDOR = re.compile(rf"\w+\.(?:secrets/)?({'|'.join(_KINDS)})")
_LITERAL = r"(?:[\w-]|\\\.|\[[a-z]+\]|\(\?:[\w|]+\))"
# The start of a rule's pattern, if that is text such as `ghp_`, `(?:sk|rk)_live_` or `AIza`.
_PREFIX = re.compile(
    rf"(?:\(\?i\))?(?:\\b)?(?:\((?!\?))*(?![_-])(?P<prefix>{_LITERAL}+(?:[_-]|\\\.)(?![?*+{{])|\w{{4,}}(?=\[[^]]{{3}}))"
)
_BETWEEN_CANDIDATES = " ;\n"
"""Ends a token for every rule, and keeps one candidate from being read as the name of the next."""

_loading = threading.Lock()


class TokenScanner:
    def __init__(self) -> None:
        rules = Rules()
        self._scanner = Scanner(rules, base64=False)
        self._rules_with_prefix: set[str] = set()
        prefixes: dict[str, set[str]] = {}
        for rule in rules.metadata():
            if rule["visible"] and (found := _PREFIX.match(rules.detail(rule["id"])["pattern"])):
                self._rules_with_prefix.add(rule["id"])
                prefixes.setdefault(_kind_of(rule["id"]), set()).add(found["prefix"])
        longest_first = {kind: sorted(each, key=lambda it: (-len(it), it)) for kind, each in prefixes.items()}
        self.prefixes = {kind: "|".join(each) for kind, each in longest_first.items()}
        """For each kind, a pattern for the ways in which its tokens begin."""

    def tokens_among(self, candidates: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """For each ASCII candidate that is a token: its index, the offset at which the token starts, and its kind.

        The offset is 0 unless the prefix is so distinctive that Kingfisher accepts letters before it.
        """
        starts = [0, *accumulate(len(each) + len(_BETWEEN_CANDIDATES) for each in candidates)]
        for finding in self._scanner.scan(_BETWEEN_CANDIDATES.join(candidates)):
            location = finding.location
            index = bisect_right(starts, location["start_offset"]) - 1
            start, end = location["start_offset"] - starts[index], location["end_offset"] - starts[index]
            is_whole = end == len(candidates[index]) and (start == 0 or finding.rule_id in self._rules_with_prefix)
            if finding.visible and is_whole:
                yield index, start, _kind_of(finding.rule_id)


def token_scanner() -> TokenScanner:
    """Loads the rules on first use, which takes about half a second.

    The very first use on a machine takes several seconds: Kingfisher compiles them, and keeps them in its own cache.
    """
    with _loading:
        return _loaded()


@cache
def _loaded() -> TokenScanner:
    return TokenScanner()


def _kind_of(rule_id: str) -> str:
    vendor = _VENDOR.match(rule_id)
    return _KINDS[vendor[1]] if vendor else "api_key"
