"""Credentials in text, and the text without them. Redaction cannot be undone, so a doubtful case is left alone."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain

from doxa.language.screening.escapes import DecodedText, has_break, unescaped
from doxa.language.screening.secret import Secret
from doxa.language.screening.secret_assignments import assigned_secrets
from doxa.language.screening.secret_places import placed_secrets
from doxa.language.screening.secret_sentences import stated_secrets
from doxa.language.screening.secret_ties import tied_secrets
from doxa.language.screening.secret_values import can_be, kind_under
from doxa.language.screening.token_formats import tokens_in

_ROUNDS = 6

# Most names and many chat turns are one short word, or several with no digit. Few wordings make those a secret.
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9_.,'()-]{1,19}+|(?>[A-Za-z_.,'()-]{1,19}+(?: |\Z))*+")
_TELLING = re.compile(
    r"p(?:ass|w)|key|token|secret|bearer|identified|auth|login| -|senha|contrasena|woord|wort|phrase|mnemonic"
)
_REDACTED = re.compile(r"\[REDACTED:[a-z_]{1,30}\]")


def secrets_in(text: str, name: str | None = None) -> list[Secret]:
    """Sorted spans that do not overlap. `name` is the predicate or key that the text is the value of."""
    kind = kind_under(name) if name else None
    if not kind and len(text) < 200 and _PLAIN_WORDS.fullmatch(text) and not _TELLING.search(text.lower()):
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
    secrets = joined(span for span in _spans_through_escapes(text) if "\0" not in text[span.start : span.end])
    if kind and "\0" not in text and can_be(kind, value := text.strip()):
        start = text.index(value)
        return joined([*secrets, Secret(start, start + len(value), kind)])
    return secrets


def _spans_through_escapes(text: str) -> list[Secret]:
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
    others = [DecodedText(text)] if without_colours.text == decoded.text else [DecodedText(text), without_colours]
    for decoding in others:
        for start, end, kind in _spans_as_written(decoding):
            is_quoted = kind == "password" and text[start - 1 : start] == text[end : end + 1] in ('"', "'")
            runs_on = has_break(text[start:end]) and not is_quoted and _overlaps(found, start, end)
            if not runs_on:
                spans.append(Secret(start, end, kind))
    return spans


def _spans_as_written(decoding: DecodedText) -> list[Secret]:
    return [Secret(*decoding.as_written(start, end), kind) for start, end, kind in _spans(decoding.text)]


def _overlaps(secrets: Sequence[Secret], start: int, end: int) -> bool:
    index = bisect_right(secrets, start, key=lambda secret: secret.end)
    return index < len(secrets) and secrets[index].start < end


def _spans(text: str) -> Iterator[Secret]:
    lower = text.replace("\u0130", "i").lower()  # the one letter whose lower case is longer
    return chain(
        tokens_in(text),
        placed_secrets(text, lower),
        assigned_secrets(text, lower),
        stated_secrets(text, lower),
        tied_secrets(text),
    )


def joined(spans: Iterable[Secret]) -> list[Secret]:
    """Of those that start together, the one that was found first gives the kind."""
    secrets: list[Secret] = []
    for start, end, kind in sorted(spans, key=lambda span: span.start):
        if secrets and start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(end, secrets[-1].end))
        else:
            secrets.append(Secret(start, end, kind))
    return secrets
