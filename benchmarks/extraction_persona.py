"""The share of PersonaExt's facts that the rules and the small models find. It needs no server."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.extraction import ALIKE, Found, found_in, share
from benchmarks.extraction_data import Turn
from benchmarks.harness import Results
from doxa.core.time import parse_time
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.language.words import terms
from doxa.models.runner import DEFAULT_ENTAILMENT_MODEL, Runner

PREDICATES = {
    "have_pet": ("hasPet",),
    "live_in_citystatecountry": ("livesIn",),
    "employed_by_company": ("worksAt",),
    "diet": ("followsDiet",),
    "dislike": ("dislikes",),
    "dislike_food": ("dislikes",),
    "has_degree": ("hasDegree",),
    "have_vehicle": ("hasVehicle",),
    "health_status": ("hasCondition", "hasSymptom"),
}
"""Every other label is a kind of liking."""


def turns_and_labels(data: Path, part: slice) -> tuple[list[Turn], list[dict[str, str]]]:
    lines = (data / "persona" / "utterances.jsonl").read_text(encoding="utf-8").splitlines()
    rows, said_at = [json.loads(line) for line in lines][part], parse_time("2024-06-01").start
    return [Turn(str(n), "user", row["text"], said_at) for n, row in enumerate(rows)], rows


def hits(rows: Sequence[dict[str, str]], found: Sequence[Found]) -> list[bool]:
    """A fact is found if a claim from its utterance has a fitting predicate and a word of its object."""
    words = defaultdict[tuple[str, str], set[str]](set)
    for each in found:
        words[each.turn.id, each.predicate].update(terms(each.target))
    return [
        any(not words[str(n), name].isdisjoint(terms(row["object"])) for name in PREDICATES.get(row["label"], ALIKE))
        for n, row in enumerate(rows)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    turns, rows = turns_and_labels(parser.parse_args().data, slice(1, None, 2))  # the others shaped the method
    results = Results()
    print(f"       the rules alone: {share(sum(hits(rows, found_in(turns))), len(rows))}")
    with closing(Runner()) as runner:
        found = sum(hits(rows, found_in(turns, LocalModels(runner, DEFAULT_ENTAILMENT_MODEL))))
    results.check("with the models", share(found, len(rows)), found >= 0.4 * len(rows))
    sys.exit(results.missed)


if __name__ == "__main__":
    main()
