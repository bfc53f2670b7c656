"""Saves a session that has ended, without bringing back what was forgotten during it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from doxa.client.connection import Connection
from doxa.client.conversations import import_conversation
from doxa.core.time import parse_time

_ERASED = re.compile(rb'\{\\*"erased\\*":\{\\*"claims\\*":\d')
"""The answer of the tool `forget`, as a transcript quotes it."""
_CLAIM = """query($space: String!, $id: ID!) { space(name: $space) { claim(id: $id) {
    subject { id } predicate object { id } value context negated evidenceCount } } }"""
_HISTORY = """query($space: String!, $id: ID!, $skip: Int!, $where: ClaimFilter) { space(name: $space) {
    claim(id: $id) { evidence(skip: $skip) { id observedAt observation { id } } }
    claims(where: $where, when: {anytime: true}, first: 1000) { nodes { value context recordedAt } } } }"""
_WITHDRAW = """mutation($space: String!, $id: ID!) {
    withdraw(space: $space, target: {evidence: $id}, reason: "It was taken back after it was said.") { revision } }"""


def save_session(connection: Connection, space: str, transcript: Path) -> str:
    """Gives a line for the log."""
    if _has_erasure(transcript):
        return "A session was not saved, since something was erased in it, and its transcript would bring that back."
    report = import_conversation(connection, space, transcript, close=True)
    for claim in sorted(report.claims):
        for evidence in _taken_back(connection, space, claim, set(report.observations)):
            connection.ask(_WITHDRAW, space=space, id=evidence)
    if report.error:
        raise report.error
    return f"A session was saved: {report.added:,} new turns, {report.known:,} known, {len(report.refused):,} refused."


def _has_erasure(transcript: Path) -> bool:
    with transcript.open("rb") as lines:
        return any(map(_ERASED.search, lines))


def _taken_back(connection: Connection, space: str, id: str, observations: set[str]) -> Iterable[str]:
    """The claim's evidence from these observations that was said before the same claim was retracted."""
    if not (claim := connection.ask(_CLAIM, space=space, id=id)["claim"]):
        return []
    where: dict[str, Any] = {"subject": claim["subject"]["id"], "predicate": claim["predicate"]}
    where |= {"object": (claim["object"] or {}).get("id"), "negated": claim["negated"], "status": ["DEPRECATED"]}
    found = connection.ask(_HISTORY, space=space, id=id, skip=max(0, claim["evidenceCount"] - 100), where=where)
    retractions = [
        parse_time(each["recordedAt"]).start
        for each in found["claims"]["nodes"]
        if (each["value"], each["context"]) == (claim["value"], claim["context"])
    ]
    return [
        each["id"]
        for each in found["claim"]["evidence"]
        if (each["observation"] or {}).get("id") in observations
        and any(parse_time(each["observedAt"]).start < at for at in retractions)
    ]
