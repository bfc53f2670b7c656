"""Doxa against Graphiti and against hand-written Cypher, on the same made-up data, vectors and Neo4j settings."""

import argparse
import os
import sys
from pathlib import Path

from benchmarks.compare.population import Population
from benchmarks.compare.stages import against_graphiti, at_scale, correctness
from benchmarks.harness import Results

STAGES = ("timelines", "10k", "100k", "spaces", "1m")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.compare", description=__doc__)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    parser.add_argument("--rounds", type=int, default=400, help="the writes that are timed; other counts follow it")
    parser.add_argument("--keep", type=Path, help="keep Doxa's stores here, so that a second run does not load them")
    arguments, results = parser.parse_args(), Results()
    for name in ("DOXA_EMBEDDING_MODEL", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    for stage in arguments.stages:
        print(f"== {stage}", flush=True)
        home = arguments.keep and arguments.keep.resolve() / stage
        if stage == "timelines":
            correctness(results)
        elif stage == "1m":
            at_scale(results, 1_000_000, arguments.rounds, home)
        else:
            people = Population(10_000 if stage == "10k" else 100_000, 1000 if stage == "spaces" else 1)
            against_graphiti(results, people, arguments.rounds, home, targets=stage == "100k")
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
