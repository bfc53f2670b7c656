"""Verifying, backing up, erasing, dropping and restoring a space of made-up claims, against importing it."""

import argparse
import json
import os
import subprocess
import sys
import time

from benchmarks.harness import Results, running_doxa
from benchmarks.speed import people_file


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
            started, command = time.perf_counter(), [sys.executable, "-m", "doxa", *step, "--home", doxa.home, "--json"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            seconds = time.perf_counter() - started
            importing = importing or seconds
            if step == ("verify",):
                heads.write_text(done.stdout)
            size = f", {json.loads(done.stdout)['bytes'] / 1e6:.0f} MB" if step[0] == "backup" else ""
            figure = f"{seconds:.1f} s = {seconds / importing:.2f}x the import{size}" + done.stderr * bool(
                done.returncode
            )
            results.check(" ".join(each for each in step if isinstance(each, str)), figure, not done.returncode)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
