"""What idle subscriptions cost a write, and how soon a subscriber hears of one."""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import median

from websockets.sync.client import ClientConnection, connect

from benchmarks.harness import Doxa, Results, running_doxa
from benchmarks.overhead import writes

IDLE, SOCKETS, BLOCK = 1000, 20, 100
FOLLOW = """subscription($s: String!, $w: ClaimFilter) {
  commits(space: $s, where: $w) { revision changed { subject { name } object { name } validFrom validUntil } } }"""


@contextmanager
def subscribed(doxa: Doxa, wishes: Sequence[tuple[str, dict[str, str] | None]]) -> Iterator[ClientConnection]:
    """Gives the first of their sockets."""
    with ExitStack() as stack:
        sockets = []
        for start in range(min(SOCKETS, len(wishes))):
            url = doxa.url.replace("http", "ws", 1) + "/graphql"
            sockets.append(
                socket := stack.enter_context(connect(url, subprotocols=["graphql-transport-ws"], proxy=None))
            )
            socket.send(json.dumps({"type": "connection_init"}))
            for id, (space, where) in enumerate(wishes[start::SOCKETS]):
                payload = {"query": FOLLOW, "variables": {"s": space, "w": where}}
                socket.send(json.dumps({"type": "subscribe", "id": str(id), "payload": payload}))
            socket.send(json.dumps({"type": "ping"}))
            if [json.loads(socket.recv())["type"] for _ in range(2)] != ["connection_ack", "pong"]:
                sys.exit("A subscription was refused.")
        time.sleep(1)
        yield sockets[0]


def timed(step: Callable[[], object]) -> float:
    started = time.perf_counter()
    step()
    return 1000 * (time.perf_counter() - started)


def idle_cost(doxa: Doxa, write: Callable[[], object], spaces: Sequence[str], rounds: int) -> tuple[float, float]:
    """Blocks of writes with and without them take turns. Work that one write leaves behind falls on the next."""
    fields = ("subject", "object", "predicate", "context")
    wishes = [(spaces[n % len(spaces)], {fields[n % 4]: f"Idle {n}"}) for n in range(IDLE)]
    watched, alone = list[float](), list[float]()
    for _ in range(rounds):
        with subscribed(doxa, wishes):
            watched += (timed(write) for _ in range(BLOCK))
        time.sleep(1)
        alone += (timed(write) for _ in range(BLOCK))
    return median(watched), median(alone)


def delivery(doxa: Doxa, write: Callable[[], object], rounds: int) -> tuple[float, float]:
    """From the write's answer to the message, and the write itself."""
    with subscribed(doxa, [("watched", {"predicate": "livesIn"})]) as socket:
        times = [(timed(write), timed(lambda: socket.recv(30))) for _ in range(rounds)]
    return median(each[1] for each in times), median(each[0] for each in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    rounds, results = parser.parse_args().rounds, Results()
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    with running_doxa() as doxa:
        write = writes(doxa, "watched")["a superseding write"]
        others = [f"space {n}" for n in range(IDLE - 1)]
        for space in others:
            doxa.ask("mutation($s: String!) { createSpace(space: $s) { revision } }", s=space)
        delivery(doxa, write, 10 * BLOCK)  # to warm up
        for where, spaces in (("on its space", ["watched"]), (f"on {IDLE:,} spaces", ["watched", *others])):
            own, raw = idle_cost(doxa, write, spaces, rounds)
            figure = f"{own:.2f} / {raw:.2f} ms = {own / raw:.3f}x"
            results.check(f"a write with {IDLE:,} idle subscriptions {where}", figure, own < 1.1 * raw)
        heard, written = delivery(doxa, write, rounds * BLOCK)
        results.check(
            "delivery, against the write", f"{heard:.2f} / {written:.2f} ms = {heard / written:.2f}x", heard <= written
        )
        with running_doxa(neo4j=doxa.neo4j()) as second:
            print(f"delivery through another server: {delivery(second, write, BLOCK)[0]:.0f} ms")
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
