"""Kills Doxa and Neo4j and fills their disk under concurrent writes. Exits with 1 if any promise is broken."""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.fault_disk import run_disk
from benchmarks.fault_kills import run_kills
from benchmarks.fault_server import Violation
from benchmarks.harness import Results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="how many in all")
    parser.add_argument("--seed", type=int, default=1, help="for the moments of the kills")
    parser.add_argument("--only", choices=["kills", "disk"])
    options = parser.parse_args()
    for name in {name for name in os.environ if name.startswith("DOXA_")} - {"DOXA_CACHE", "DOXA_MAVEN_MIRROR"}:
        del os.environ[name]  # so that it never reaches real data
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, seed {options.seed}")
    results, started = Results(), time.monotonic()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            if options.only != "disk":
                run_kills(folder, options.kills, options.seed, results)
            if options.only != "kills":
                run_disk(folder, options.seed, results)
        except Violation as violation:
            results.check("the run was cut short", str(violation), False)
        if results.missed and (log := folder / "doxa.log").exists():
            notable = [line for line in log.read_text(errors="replace").splitlines() if '"level": "info"' not in line]
            print("\n".join(notable[-20:]), file=sys.stderr)
    print(f"It took {time.monotonic() - started:.0f} s.")
    return int(bool(results.missed))


if __name__ == "__main__":
    sys.exit(main())
