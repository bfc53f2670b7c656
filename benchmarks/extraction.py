"""Precision and recall of extraction by rules and small models, on turns of real conversations. It needs no server.

The labels in `labels/` are model-labelled. A claim is filed there under a hash, so they hold none of the turns' text.
"""

import argparse
import hashlib
import math
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.extraction_data import Turn, turns_of
from benchmarks.harness import Results
from doxa.core.properties import Ontology
from doxa.core.time import rfc3339
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.ingest.extraction.by_rules import extracted_claims
from doxa.language.words import terms
from doxa.models.runner import DEFAULT_ENTAILMENT_MODEL, Runner
from doxa.ontology.compiler import compile_ontology

LABELS = Path(__file__).with_name("labels")
SAMPLE, SAMPLE_CHARS = 500, 2_000
JUDGED = slice(2_000, 3_000)
"""The turns on which the models' precision is measured. The errors on those before them shaped the method."""
ALIKE = ("likes", "interestedIn", "hasHobby", "hasHabit", "prefers")
"""One fact often fits several of these, so for recall they count as one."""


class Found(NamedTuple):
    turn: Turn
    subject: str
    predicate: str
    target: str
    words: str
    by_model: bool

    @property
    def id(self) -> str:
        return hashed(f"{self.turn.id} {self.words}")[:12]


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def live_claims(turn: Turn, ontology: Ontology, models: LocalModels | None) -> list[ClaimInput]:
    """Those that a server would believe once it has read the turn."""
    by_rules = extracted_claims(turn.text, turn.speaker, turn.observed_at, ontology)
    if not models:
        return by_rules
    vocabulary = models.vocabulary(ontology, ())
    reading = models.read(turn.text, turn.speaker, turn.observed_at, by_rules, vocabulary, lambda: None)
    return [each for each in (*by_rules, *reading.claims) if each.sure is not False and each not in reading.refuted]


def found_in(turns: list[Turn], models: LocalModels | None = None) -> list[Found]:
    """Each triple of a turn once, with the dates of its first statement."""
    ontology, found = compile_ontology([]), dict[object, Found]()
    for turn in turns:
        for claim in live_claims(turn, ontology, models):
            triple = claim.subject, claim.predicate, str(claim.object or claim.value)
            times = {"from": claim.valid_from, "until": claim.valid_until}
            more = [f"{word} {time.text[:10]}" for word, time in times.items() if time]
            context = claim.context and f"({claim.context})"
            words = " ".join(filter(None, ("not" * claim.negated, *triple, context, *more)))
            found.setdefault((turn.id, triple), Found(turn, *triple, words, claim.sure is not None))
    return list(found.values())


def rows(name: str) -> list[list[str]]:
    lines = (LABELS / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def share(part: int, whole: int) -> str:
    """With Wilson's 95% interval."""
    z, p = 1.96, part / whole
    middle, reach = p + z * z / (2 * whole), z * math.sqrt(p * (1 - p) / whole + z * z / (4 * whole * whole))
    low, high = ((middle + sign * reach) / (1 + z * z / whole) for sign in (-1, 1))
    return f"{part} of {whole}, {p:.1%} ({low:.0%} to {high:.0%})"


def shuffled(turns: list[Turn]) -> list[Turn]:
    return [each for each in sorted(turns, key=lambda each: hashed(each.id)) if len(each.text) <= SAMPLE_CHARS]


def recalled(turns: list[Turn], found: list[Found]) -> tuple[int, int]:
    """A fact is found if a claim from its turn has its subject, its predicate and a word of its object."""
    sample = [each.id for each in shuffled(turns)]
    words = defaultdict[tuple[str, str, str], set[str]](set)
    for each in found:
        for predicate in ALIKE if each.predicate in ALIKE else (each.predicate,):
            words[each.turn.id, each.subject, predicate].update(terms(each.target))
    facts = rows("extraction_facts.tsv")
    if not {each[0] for each in facts} <= set(sample[:SAMPLE]):
        sys.exit("The facts were labelled on other turns than these. Check --data.")
    return sum(not words[id, *said].isdisjoint(terms(target)) for id, *said, target in facts), len(facts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    parser.add_argument("--unlabelled", action="store_true", help="print the claims that have no label, to be judged")
    options, results = parser.parse_args(), Results()
    turns = turns_of(options.data, "held-out")
    by_rules = found_in(turns)
    with closing(Runner()) as runner:
        models, sample, judged = (
            LocalModels(runner, DEFAULT_ENTAILMENT_MODEL),
            shuffled(turns)[:SAMPLE],
            shuffled(turns)[JUDGED],
        )
        in_sample, found = found_in(sample, models), found_in(judged, models)
        seconds = sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children()) / (len(sample) + len(judged))
    verdicts = dict(rows("extraction_claims.tsv"))
    for each in dict.fromkeys([*by_rules, *found]) if options.unlabelled else ():
        if each.id not in verdicts:
            said = rfc3339(each.turn.observed_at)[:10]
            print(f"{each.id}\t{each.words}\t[{said}] {each.turn.speaker}: {' '.join(each.turn.text.split())}")
    for name, own in (
        (f"the rules, on {len(turns):,} turns", by_rules),
        (f"the models, on {len(judged):,} turns", [each for each in found if each.by_model]),
        (f"both, on {len(judged):,} turns", found),
    ):
        right = sum(verdicts.get(each.id) == "right" for each in own)
        figure = (
            f"{share(right, len(own))}; {sum(each.id not in verdicts for each in own)} with no label count as wrong"
        )
        results.check(f"precision of {name}", figure, right >= 0.9 * len(own))
    print(f"       recall of the rules: {share(*recalled(turns, by_rules))}")
    hit, facts = recalled(turns, in_sample)
    results.check("recall of both", share(hit, facts), hit >= 0.3 * facts)
    print(f"       the models took {seconds:.2f} CPU seconds for a turn, with their loading")
    sys.exit(results.missed)


if __name__ == "__main__":
    main()
