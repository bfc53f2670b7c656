"""What a user waits for with the default settings and the real models, and the memory that an idle Doxa takes.

The turns and questions are those of the fictional chats in `labels/`.
"""

import json
import sys
import time
from pathlib import Path

import psutil

from benchmarks.compare.measuring import Samples, settle, timed
from benchmarks.harness import Doxa, Results, running_doxa
from benchmarks.still_true import RECORD, Case, chat_turns, load_chat, recall
from doxa.store.ownership import Ownership

_TIMED_TURNS = 100
_IDLE_SECONDS = 70
_MOST_IDLE_MB = 2500


def turns_one_by_one(doxa: Doxa, turns: list[dict[str, object]]) -> dict[str, Samples]:
    """Each is sent once the models have embedded and read the last."""
    recorded, read = Samples(), Samples()
    for turn in turns:
        started = time.perf_counter()
        doxa.ask(RECORD, s="live", o=[turn], extract=True)
        recorded.milliseconds.append(1000 * (time.perf_counter() - started))
        while doxa.health()["extractionBacklog"]:
            time.sleep(0.05)
        read.milliseconds.append(1000 * (time.perf_counter() - started))
    return {"recording a turn, with the rules' claims": recorded, "until the models' claims are stored too": read}


def recalls(doxa: Doxa, cases: list[Case]) -> dict[str, Samples]:
    """With and without the reader in turn, after one round of warming up."""
    samples = {read: Samples() for read in (True, False)}
    for case in cases:
        recall(doxa, case)
    settle()
    for number, case in enumerate(cases):
        for read in (True, False)[:: 1 if number % 2 else -1]:
            seconds, found = timed(recall, doxa, case, read)
            if found["degradedReason"]:
                sys.exit(f"A recall was degraded: {found['degradedReason']}")
            samples[read].milliseconds.append(1000 * seconds)
    return {"a recall with the reader": samples[True], "a recall without it": samples[False]}


def resident_mb(home: Path) -> dict[str, float]:
    server, found = psutil.Process(Ownership(home).owner().pid), dict[str, float]()
    for each in (server, *server.children(recursive=True)):
        kind = "Neo4j" if "java" in each.name() else "models" if "doxa.models.worker" in each.cmdline() else "Python"
        found[kind] = found.get(kind, 0) + each.memory_info().rss / 1e6
    return found


def main() -> None:
    results, (first, second, *_) = Results(), sorted((Path(__file__).parent / "labels").glob("chat-*.json"))
    with running_doxa() as doxa:
        cases = [case for path in (first, second) for case in load_chat(doxa, path)]
        doxa.wait_until_embedded()
        settle()
        turns = chat_turns(json.loads(first.read_text(encoding="utf-8")))[:_TIMED_TURNS]
        measured = turns_one_by_one(doxa, turns) | recalls(doxa, cases)
        for what, samples in measured.items():
            print(f"       {what}: p50 {samples.p50:.0f} ms, p99 {samples.p99:.0f} ms, of {len(samples.milliseconds)}")
        time.sleep(_IDLE_SECONDS)
        sizes = resident_mb(doxa.home)
    parts = ", ".join(f"{kind} {size:,.0f}" for kind, size in sizes.items())
    total = sum(sizes.values())
    results.check("idle memory", f"{total:,.0f} MB (under {_MOST_IDLE_MB:,}): {parts}", total < _MOST_IDLE_MB)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
