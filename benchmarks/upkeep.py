"""Verifying, backing up, exporting, erasing, dropping and restoring a space of made-up claims, against importing it."""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import Doxa, Results, running_doxa
from benchmarks.speed import people_file


def run(doxa: Doxa, *step: object) -> tuple[float, subprocess.CompletedProcess[str]]:
    started, command = time.perf_counter(), [sys.executable, "-m", "doxa", *step, "--home", doxa.home, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return time.perf_counter() - started, done


def writes_during_a_backup(results: Results, doxa: Doxa) -> None:
    """One client writes, with a pause of 50 ms after each write."""
    waits: list[float] = []

    def write() -> None:
        started = time.perf_counter()
        doxa.record("default", [{"subject": f"Person {len(waits)}", "predicate": "likes", "object": "Tea"}])
        waits.append(time.perf_counter() - started)
        time.sleep(0.05)

    write()
    with ThreadPoolExecutor(1) as thread:
        backup = thread.submit(run, doxa, "backup", doxa.home / "busy")
        while not backup.done():
            write()
    (seconds, done), longest = backup.result(), max(waits[1:])
    figure = f"{len(waits) - 1} writes in its {seconds:.1f} s, the slowest {longest:.2f} s = {longest / seconds:.2f}x"
    results.check("writes during a backup", figure, not done.returncode and longest < seconds / 10)


def a_vault_twice(results: Results, doxa: Doxa) -> None:
    (first, _), (again, done) = (run(doxa, "vault", doxa.home / "vault") for _ in range(2))
    figure = f"{again:.1f} s against {first:.1f} = {again / first:.2f}x (at most 0.1)"
    results.check("an unchanged vault", figure, not done.returncode and again <= first / 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    claims, results = parser.parse_args().claims, Results()
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    with running_doxa() as doxa:
        rows, backup, heads = people_file(doxa.home, claims // 10), doxa.home / "backup", doxa.home / "heads"
        steps = [
            ("import", rows), ("erase", "entity", "Person 7", "--yes"), ("erase", "entity", "Town 7", "--yes"),
            ("rescreen",), ("entity", "near"), ("verify", "--log-only"), ("verify",), ("backup", backup),
            ("space", "drop", "default", "--yes"), ("restore", backup), ("verify", "--heads", heads),
        ]  # fmt: skip
        importing = 0.0
        for step in steps:
            seconds, done = run(doxa, *step)
            importing = importing or seconds
            if step == ("verify",):
                heads.write_text(done.stdout)
            size = f", {json.loads(done.stdout)['bytes'] / 1e6:.0f} MB" if step[0] == "backup" else ""
            figure = f"{seconds:.1f} s = {seconds / importing:.2f}x the import{size}" + done.stderr * bool(
                done.returncode
            )
            results.check(" ".join(each for each in step if isinstance(each, str)), figure, not done.returncode)
        writes_during_a_backup(results, doxa)
        a_vault_twice(results, doxa)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
