"""Two Doxa processes on one Neo4j, under a mixed load in one space, against one process. The data is made up."""

import argparse
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from benchmarks.compare.doxa_side import WRITE, DoxaSide, running_doxa_side
from benchmarks.compare.measuring import Samples, timed
from benchmarks.compare.population import Fact, Population
from benchmarks.harness import Doxa, Results, running_doxa

CLIENTS = 4
MIX = {"current value": 60, "three hops": 20, "recall": 10, "write": 10}


class Load:
    """Each client sends every request to the next server in turn, and reads each of its writes back from the next."""

    def __init__(self, servers: list[Doxa], people: Population, moves: list[Iterator[Fact]]) -> None:
        self._servers, self._people, self._moves = servers, people, moves
        self.samples: dict[str, Samples] = defaultdict(Samples)
        self.revisions: list[int] = []
        self.seconds = 0.0

    def run(self, seconds: float) -> None:
        with ThreadPoolExecutor(CLIENTS) as clients:
            taken, done = timed(list, clients.map(self._client, range(CLIENTS), [time.monotonic() + seconds] * CLIENTS))
        self.seconds += taken
        for operation, took, right in (each for own in done for each in own):
            self.samples[operation].milliseconds.append(1000 * took)
            self.samples[operation].right += right

    @property
    def rate(self) -> float:
        return sum(len(each.milliseconds) for each in self.samples.values()) / self.seconds

    def _client(self, number: int, until: float) -> list[tuple[str, float, bool]]:
        sides = [DoxaSide(Doxa(each.home, each.url), self._people) for each in self._servers]
        chance, done = random.Random(number), []
        while time.monotonic() < until:
            sides.reverse()
            (operation,), (person,) = chance.choices(list(MIX), list(MIX.values())), self._people.sample(1)
            if operation == "write":
                done.append((operation, *self._write(sides[0], sides[-1], next(self._moves[number]))))
            elif operation == "recall":
                done.append((operation, *sides[0].recall(*self._people.questions(1, past=False))))
            else:
                done.append((operation, *getattr(sides[0], operation.replace(" ", "_"))(person)))
        return done

    def _write(self, writer: DoxaSide, reader: DoxaSide, move: Fact) -> tuple[float, bool]:
        claim = {"subject": move.subject, "predicate": "livesIn", "object": move.object}
        seconds, commit = timed(writer.doxa.ask, WRITE, s=move.space, c=claim | {"validFrom": move.start.isoformat()})
        self.revisions.append(commit["revision"])
        return seconds, reader.homes(move.space, move.subject, move.start)[1] == [move.object]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="of each of the six turns; the first two warm up")
    seconds, results, people = parser.parse_args().seconds, Results(), Population(10_000)
    moves = people.moves(8000)
    shares = [iter(moves[number::CLIENTS]) for number in range(CLIENTS)]
    with running_doxa_side(people, None, None) as first:
        first.load(people)
        address = first.doxa.neo4j()
        routed = replace(address, uri=address.uri.replace("bolt:", "neo4j:"))  # as it would reach a cluster
        with running_doxa(module="benchmarks.compare.server", neo4j=routed) as second:
            second.wait_until_embedded()
            warming, one, two = (Load([first.doxa, second][:count], people, shares) for count in (2, 1, 2))
            for load in (warming, warming, one, two, two, one):
                load.run(seconds)
            command = [sys.executable, "-m", "doxa", "verify", "--home", first.doxa.home]
            verified = subprocess.run(command, check=False).returncode == 0
    for name, load in (("one server", one), ("two servers", two)):
        print(f"       {name}: {load.rate:.0f} operations a second")
        for operation, samples in sorted(load.samples.items()):
            results.check(
                f"{name}, {operation}", str(samples), samples.share_right >= (0.95 if operation == "recall" else 1)
            )
    revisions = sorted(each for load in (warming, one, two) for each in load.revisions)
    whole = revisions == list(range(revisions[0], revisions[-1] + 1))
    results.check("revisions with no gap or repeat", f"{len(revisions)} writes", whole)
    results.check("the chain and the claims verify", str(verified), verified)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
