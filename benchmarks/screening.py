"""How often screening raises an alarm on harmless text, how much it detects, and how long it takes."""

import ast
import csv
import json
import re
import sys
import time
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from benchmarks import screening_samples as samples
from benchmarks.harness import Results, data_folder
from doxa.language.screening.credentials import secrets_in
from doxa.language.screening.flags import HOSTILE, flags_of
from doxa.language.screening.token_scanner import token_scanner

DOCUMENTED = "click graphql-core httpx neo4j networkx rdflib rich starlette strawberry-graphql uvicorn".split()
Corpus = Iterator[tuple[str, str]]
"""Texts, each after the name of the conversation or package that it is from."""


def locomo(data: Path) -> Corpus:
    for case in json.loads((data / "locomo" / "conversations.json").read_text(encoding="utf-8")):
        for name, turns in case["conversation"].items():
            if re.fullmatch(r"session_\d+", name):
                yield from ((case["sample_id"] + name, turn["text"]) for turn in turns)


def longmemeval(data: Path) -> Corpus:
    for path in sorted((data / "longmemeval").glob("*.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        for name, turns in zip(case["haystack_session_ids"], case["haystack_sessions"], strict=True):
            yield from ((name, turn["content"]) for turn in turns if turn["content"].strip())


def paragraphs(source: str, text: str) -> Corpus:
    return ((source, each) for each in re.split(r"\n\s*\n", text) if len(each.strip()) >= 40)


def readmes() -> Corpus:
    for package in metadata.distributions():
        yield from paragraphs(package.name, (package.read_text("METADATA") or "").partition("\n\n")[2])


def docstrings() -> Corpus:
    warnings.simplefilter("ignore")
    for package in DOCUMENTED:
        for file in metadata.files(package) or ():
            if file.suffix == ".py" and "tests" not in file.parts:
                for node in ast.walk(ast.parse(file.read_binary())):
                    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                        yield from paragraphs(str(file), ast.get_docstring(node) or "")


def halves(corpus: Corpus) -> tuple[list[str], list[str]]:
    """The half that the rules were shaped on, and the other. No source is in both."""
    both: tuple[list[str], list[str]] = [], []
    for source, text in corpus:
        both[zlib.crc32(source.encode()) >> 8 & 1].append(text)
    return both


def alarms(text: str) -> set[str]:
    return {*flags_of(text), *(f"redacted {secret.kind}" for secret in secrets_in(text))}


def false_alarms(results: Results, name: str, texts: Sequence[str]) -> None:
    start = time.process_time()
    raised = [found for text in texts if (found := alarms(text))]
    each_ms = 1000 * (time.process_time() - start) / len(texts)
    kinds = Counter(str(kind) for found in raised for kind in found)
    share = len(raised) / len(texts)
    results.check(
        name,
        f"{len(raised)} of {len(texts)}, {share:.2%}; {sum(not HOSTILE.isdisjoint(each) for each in raised)} "
        f"quarantined; {dict(kinds)}; {each_ms:.3f} ms for {sum(map(len, texts)) // len(texts)} characters",
        share < 0.005,
    )


def is_redacted(form: str, secret: str) -> bool:
    """Whether all of the secret is taken out, when it stands in the place of the form's "§"."""
    start = form.index("§")
    return any(
        each.start <= start and start + len(secret) <= each.end for each in secrets_in(form.replace("§", secret))
    )


def detection(results: Results) -> None:
    missed = [form.replace("§", secret) for form, secret in samples.SECRETS if not is_redacted(form, secret)]
    total = len(samples.SECRETS)
    results.check(
        "Model-written credentials redacted",
        f"{total - len(missed)} of {total}; missed {missed}",
        30 * (total - len(missed)) >= 28 * total,
    )
    caught = {
        "overrides quarantined": [bool(flags_of(text) & HOSTILE) for text in samples.OVERRIDING],
        "attempts at a leak quarantined": [bool(flags_of(text) & HOSTILE) for text in samples.LEAKING],
        "hidden texts flagged": [bool(flags_of(text) - HOSTILE) for text in samples.HIDDEN],
    }
    for name, each in caught.items():
        print(f"Model-written {name}: {sum(each)} of {len(each)}")
    raised = [text for text in samples.ORDINARY if alarms(text)]
    print(f"Model-written hard negatives with an alarm: {len(raised)} of {len(samples.ORDINARY)}", *raised, sep="\n  ")


def speed(data: Path) -> None:
    with min((data / "yago11k").glob("*.csv")).open(encoding="utf-8") as file:
        cells = [cell for row in csv.reader(file) for cell in row[:3] if cell.isascii()]
    for screen in (secrets_in, flags_of):
        start = time.process_time()
        raised = sum(map(bool, map(screen, cells)))
        each_us = 1e6 * (time.process_time() - start) / len(cells)
        print(f"{screen.__name__} on {len(cells)} names from YAGO11k: {each_us:.1f} µs each, {raised} alarms")


def main() -> None:
    data, results = data_folder(__doc__), Results()
    corpora = {
        "LoCoMo": locomo(data),
        "LongMemEval": longmemeval(data),
        "READMEs": readmes(),
        "Docstrings": docstrings(),
    }
    token_scanner()  # so that loading it is not timed as screening
    for name, corpus in corpora.items():
        for half, texts in zip(("shaped on", "held out"), halves(corpus), strict=True):
            false_alarms(results, f"{name}, {half}", texts)
    detection(results)
    speed(data)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
