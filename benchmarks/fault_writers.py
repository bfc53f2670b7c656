"""Clients that write without pause and remember what they were told, and the check of that against the store."""

import random
import threading
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, Self

import httpx

from benchmarks.fault_server import Server, wait_for
from benchmarks.harness import Results

SPACES, WRITERS, PAYMENTS = ("one", "two"), 4, 3
_RECORD = """mutation($space: String!, $key: String, $seen: [ObservationInput!]) {
    record(space: $space, idempotencyKey: $key, observations: $seen) { revision recordedAt hash } }"""
_CLAIMS = """query($space: String!, $after: String) { space(name: $space) {
    page: claims(when: {anytime: true}, first: 2000, after: $after) {
        nodes { value object { name } evidenceCount } pageInfo { hasNextPage endCursor } } } }"""
_OBSERVATIONS = """query($space: String!, $after: String) { space(name: $space) {
    page: observations(first: 2000, after: $after) { nodes { text } pageInfo { hasNextPage endCursor } } } }"""
_COMMITS = """query($space: String!, $before: Int) { space(name: $space) {
    commits(first: 2000, before: $before) { revision recordedAt hash } } }"""
VERIFY = "query($space: String!, $head: SavedHead) { verify(space: $space, head: $head) { problems { message } } }"


@dataclass
class Write:
    """One observation, with payments and a move. None of it has a date or key, so a second copy would show."""

    space: str
    key: str
    writer: int
    reply: dict[str, Any] | None = None
    retried: bool = False
    found_stored: bool = False
    """Its reply was lost, and a retry got it."""

    def observation(self) -> dict[str, object]:
        who = f"Writer {self.writer}"
        paid = [{"subject": who, "predicate": "paid", "value": f"{self.key}/{n}"} for n in range(PAYMENTS)]
        return {"text": self.key, "claims": [*paid, {"subject": who, "predicate": "livesIn", "object": self.key}]}

    def parts(self) -> list[str]:
        return [f"said {self.key}", self.key, *(f"{self.key}/{n}" for n in range(PAYMENTS))]


class Writers:
    """Three retry each write until it is answered. The fourth gives up at once, so what it leaves is never mended."""

    def __init__(self, server: Server, seed: int) -> None:
        self._server, self._seed, self._stopping = server, seed, threading.Event()
        self._threads = [threading.Thread(target=self._run, args=(n,), daemon=True) for n in range(WRITERS)]
        self.writes: list[Write] = []
        self.errors: list[tuple[str, str]] = []

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def wait_for_writes(self) -> None:
        """Until every writer has had a new write acknowledged."""
        since = len(self.writes)
        wait_for("A write by each", lambda: len({each.writer for each in self.writes[since:] if each.reply}) == WRITERS)

    def _run(self, writer: int) -> None:
        choose = random.Random(f"{self._seed} {writer}").choice
        for number in count():
            if self._stopping.is_set():
                return
            self.writes.append(write := Write(choose(SPACES), f"w{writer}n{number}", writer))
            while not self._send(write) and not self._stopping.wait(0.2) and writer != WRITERS - 1:
                write.retried = True

    def _send(self, write: Write) -> bool:
        sent = time.time()
        try:
            answer = self._server.send(_RECORD, space=write.space, key=write.key, seen=[write.observation()])
        except httpx.TransportError as error:
            if isinstance(error, httpx.ReadTimeout):
                self.errors.append(("no answer", "A write hung."))
            return False
        if errors := answer.get("errors"):
            self.errors.append((errors[0]["extensions"]["code"], errors[0]["message"]))
            return False
        write.reply = reply = answer["data"]["record"]
        write.found_stored = datetime.fromisoformat(reply["recordedAt"]).timestamp() < sent
        return True


def check_store(server: Server, writers: Writers, results: Results) -> None:
    """Ends with `verify`, against the last head that a writer was told."""
    tally, problems = Counter[str](), []
    for space in SPACES:
        writes = [each for each in writers.writes if each.space == space]
        stored, commits = (
            Counter(_parts(server, space)),
            {each["revision"]: each for each in all_commits(server, space)},
        )
        whole = 0
        for write in writes:
            copies = [stored.pop(part, 0) for part in write.parts()]
            whole += all(copies)
            tally["lost"] += bool(
                write.reply and not (all(copies) and commits.get(write.reply["revision"]) == write.reply)
            )
            tally["half applied"] += any(copies) and not all(copies)
            tally["doubled"] += max(copies) > 1
            tally["stored unanswered"] += all(copies) and not write.reply
        tally["strays"] += len(stored) + len(commits.keys() ^ range(1, whole + 1))
        last = max((each.reply for each in writes if each.reply), key=lambda reply: reply["revision"])
        head = {"revision": last["revision"], "hash": last["hash"]}
        problems += server.ask(VERIFY, space=space, head=head)["problems"]
    answered = [each for each in writers.writes if each.reply]
    print(
        f"       {len(answered):,} writes acknowledged, {sum(each.retried for each in answered)} of them on a retry, "
        f"which found {sum(each.found_stored for each in answered)} already stored; "
        f"{tally['stored unanswered']} that were given up had been stored"
    )
    for fault in ("lost", "half applied", "doubled"):
        results.check(f"writes {fault}", str(tally[fault]), not tally[fault])
    results.check("items or revisions that belong to no write", str(tally["strays"]), not tally["strays"])
    other = sorted({each for each in writers.errors if each[0] != "UNAVAILABLE"})
    results.check("errors other than UNAVAILABLE", str(other or 0), not other)
    results.check("problems that verify finds", str(problems or 0), not problems)


def _parts(server: Server, space: str) -> Iterator[str]:
    for claim in all_nodes(server, _CLAIMS, space):
        yield from [claim["value"] or claim["object"]["name"]] * claim["evidenceCount"]
    yield from (f"said {each['text']}" for each in all_nodes(server, _OBSERVATIONS, space))


def all_nodes(server: Server, query: str, space: str) -> Iterator[dict[str, Any]]:
    at = {"hasNextPage": True, "endCursor": None}
    while at["hasNextPage"]:
        page = server.ask(query, space=space, after=at["endCursor"])["page"]
        yield from page["nodes"]
        at = page["pageInfo"]


def all_commits(server: Server, space: str) -> Iterator[dict[str, Any]]:
    before = None
    while page := server.ask(_COMMITS, space=space, before=before)["commits"]:
        yield from page
        before = page[-1]["revision"]
