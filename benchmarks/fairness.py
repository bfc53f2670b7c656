"""How much a busy space slows the others down, and how quickly too large a batch is refused. Each is a ratio."""

import json
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import httpx

from benchmarks.harness import Results, running_doxa

_RECORD = "mutation($s: String!, $c: [ClaimInput!]) { record(space: $s, claims: $c) { revision } }"
_READ = "query($s: String!) { space(name: $s) { claims(first: 5) { nodes { id } } } }"
_TRAVERSE = """query($s: String!) { space(name: $s) {
    traverse(from: "N0", steps: [{direction: BOTH, minHops: 12, maxHops: 12}], first: 10000, simultaneous: true,
        when: {anytime: true}) { truncated } } }"""
_SLOWER_AT_MOST = 20
"""The busy space still takes most of the processor, so the others do slow down. They must not queue behind it."""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def claims(count: int, name: str) -> list[dict[str, str]]:
    return [{"subject": f"{name} {n}", "predicate": "livesIn", "object": f"Town {n % 97}"} for n in range(count)]


class Bench:
    def __init__(self, http: httpx.Client, results: Results) -> None:
        self._http, self._results = http, results

    def post(self, body: str) -> dict[str, object]:
        return self._http.post("/graphql", content=body, headers={"Content-Type": "application/json"}).json()

    def ask(self, query: str, **variables: object) -> None:
        if "errors" in (answer := self.post(json.dumps({"query": query, "variables": variables}))):
            raise RuntimeError(answer["errors"])

    def beside(self, what: str, small: Callable[[], object], crowd: list[Callable[[], object]]) -> None:
        """The mean time of the small request while the crowd is under way, against its time alone."""
        alone = statistics.median(seconds(small) for _ in range(50))
        with ThreadPoolExecutor(len(crowd)) as pool:
            running = [pool.submit(crowd[0])]
            time.sleep(1.5)  # for the first to get its lock
            running += map(pool.submit, crowd[1:])
            time.sleep(0.5)
            times = [seconds(small)]
            while wait(running, 0.05).not_done:
                times.append(seconds(small))
        for each in running:
            each.result()
        ratio = statistics.mean(times) / alone
        figure = f"{ratio:.1f} times as long as alone; the slowest of {len(times)} took {max(times):.2f} s"
        self._results.check(what, figure, ratio <= _SLOWER_AT_MOST)

    def writers(self) -> None:
        def write(space: str, count: int) -> Callable[[], None]:
            return lambda: self.ask(_RECORD, s=space, c=claims(count, f"P{random.random()}"))

        self.beside(
            "a write, while 48 wait in another space",
            write("quiet", 1),
            [write("busy", 10_000), *[write("busy", 1)] * 48],
        )

    def searches(self) -> None:
        pick = random.Random(1).randrange
        periods = ({"validFrom": str(start := 1900 + pick(90)), "validUntil": str(start + 15)} for _ in range(6000))
        edges = [
            {"subject": f"N{pick(400)}", "predicate": "linksTo", "object": f"N{pick(400)}", **each} for each in periods
        ]
        self.ask(_RECORD, s="dense", c=edges)
        print(f"       one traversal alone takes {seconds(lambda: self.ask(_TRAVERSE, s='dense')):.1f} s")
        for space, where in (("quiet", "another"), ("dense", "the same")):
            crowd = [lambda: self.ask(_TRAVERSE, s="dense")] * 17
            self.beside(
                f"a small read, with 17 traversals in {where} space",
                lambda space=space: self.ask(_READ, s=space),
                crowd,
            )

    def refusals(self) -> None:
        """Reading the body is timed by sending the same bytes as a variable that the query does not use."""
        batch = claims(100_000, "P")
        inline = ", ".join("{" + ", ".join(f'{name}: "{text}"' for name, text in each.items()) + "}" for each in batch)
        inline = f"mutation {{ record(claims: [{inline}]) {{ revision }} }}"
        for how, asked, unused in (
            ("in variables", {"query": _RECORD, "variables": {"s": "quiet", "c": batch}}, batch),
            ("in the query", {"query": inline}, inline),
        ):
            bodies = [json.dumps({"query": "{ __typename }", "variables": {"unused": unused}})] * 5
            bodies += (json.dumps(asked | {"query": asked["query"] + " " * n}) for n in range(5))  # none is cached
            times = [seconds(lambda body=body: self.post(body)) for body in bodies]
            ratio, refused = statistics.median(times[5:]) / statistics.median(times[:5]), str(self.post(bodies[5]))
            figure = f"{ratio:.1f} times as long as reading the body"
            self._results.check(f"refusing 100,000 claims {how}", figure, ratio <= 3 and "LIMIT_EXCEEDED" in refused)


def main() -> int:
    os.environ.update(DOXA_EMBEDDING_MODEL="none", DOXA_WORKER="off")
    results = Results()
    with running_doxa() as doxa, httpx.Client(base_url=doxa.url, timeout=900, trust_env=False) as http:
        bench = Bench(http, results)
        bench.writers()
        bench.searches()
        bench.refusals()
    return int(bool(results.missed))


if __name__ == "__main__":
    sys.exit(main())
