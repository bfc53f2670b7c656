"""Imports YAGO11k and a LoCoMo conversation while 8 clients use both spaces, with a `kill -9` on the way.

It exits with 1 if anything that was acknowledged is lost, a space refuses the next write, or `verify` finds a problem.
"""

import argparse
import csv
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx

from benchmarks.fault_server import PATIENCE_SECONDS, Server, Violation
from benchmarks.fault_writers import VERIFY, all_commits, all_nodes
from benchmarks.harness import Results
from benchmarks.mixed_clients import KNOWN_AT, Clients
from benchmarks.recall import locomo_turns

FACTS, TALK, QUIET = "yago", "locomo", "yago alone"
_CLAIMS = """query($space: String!, $after: String) { space(name: $space) {
    page: claims(when: {anytime: true}, first: 5000, after: $after) {
        nodes { subject { name } predicate object { name } validFrom validUntil evidenceCount }
        pageInfo { hasNextPage endCursor } } } }"""
_TURNS = """query($space: String!, $after: String) { space(name: $space) {
    page: observations(first: 2000, after: $after) {
        nodes { session speaker text } pageInfo { hasNextPage endCursor } } } }"""
_IMPORTED = "query($space: String!) { space(name: $space) { commits(first: 1000) { operation } } }"
_RUN = "query($space: String!, $id: ID!) { space(name: $space) { run(id: $id) { state } } }"
_WRITE = 'mutation($space: String!) { record(space: $space, observations: {text: "One more."}) { revision } }'
_EXPECTED = re.compile("UNAVAILABLE|NOT_FOUND There is no space|LIMIT_EXCEEDED .*runs")
"""While Doxa is down, before a space's first commit, and when a space has as many runs waiting as it may."""


def import_file(server: Server, path: Path, space: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "doxa", "import", str(path), "--space", space, "--json"]
    done = subprocess.run(command, env=os.environ | {"DOXA_URL": server.url}, capture_output=True, check=False)
    answer = json.loads(done.stdout)
    return answer["files"][0] if "files" in answer else {"added": 0, "known": 0, "error": answer["errors"][0]}


def import_session(server: Server, name: str, turns: list[dict[str, Any]]) -> dict[str, Any]:
    asked = {"name": f"{name}.jsonl", "space": TALK, "extract": "rules"}
    body, headers = "\n".join(map(json.dumps, turns)), {"Content-Type": "application/octet-stream"}
    try:
        answer = server.http.post("/import", params=asked, content=body, headers=headers).json()
    except httpx.TransportError:
        answer = {"errors": [{"extensions": {"code": "UNAVAILABLE"}}]}
    return answer["data"]["imported"] if "data" in answer else {"added": 0, "known": 0, "error": answer["errors"][0]}


def until_done(attempt: Callable[[], dict[str, Any]]) -> int:
    """Runs an import again until it ends. Gives the rows that were acknowledged and then had to be added again."""
    acknowledged, deadline = 0, time.monotonic() + 10 * PATIENCE_SECONDS
    while (report := attempt())["error"]:
        if report["error"]["extensions"]["code"] != "UNAVAILABLE" or time.monotonic() > deadline:
            raise Violation(f"an import failed: {report['error']}")
        acknowledged += report["added"]
        time.sleep(1)
    return max(0, acknowledged - report["known"])


def imported_batches(server: Server) -> int:
    space = (server.send(_IMPORTED, space=FACTS).get("data") or {}).get("space")
    return sum(each["operation"] == "IMPORT" for each in space["commits"]) if space else 0


def load(server: Server, clients: Clients, facts: Path, turns: list[dict[str, Any]], kill_after: int) -> int:
    """Gives the acknowledged rows that were lost. The sessions are spread out, so that the kill falls among them."""
    sessions = list(dict.fromkeys(each["session"] for each in turns))

    def talk() -> int:
        lost = 0
        for number, name in enumerate(sessions):
            while not table.done() and number > 2 * batches[0]:
                time.sleep(0.2)
            own = [each for each in turns if each["session"] == name]
            lost += until_done(lambda name=name, own=own: import_session(server, name, own))
            clients.sessions.append(name)
        return lost

    batches, killed = [0], False
    with clients, ThreadPoolExecutor(2) as pool:
        table = pool.submit(until_done, lambda: import_file(server, facts, FACTS))
        conversation = pool.submit(talk)
        while not table.done():
            time.sleep(1)
            batches[0] = imported_batches(server)
            if batches[0] >= kill_after and not killed:
                print(f"       kill -9 after {batches[0]} batches and {len(clients.sessions)} sessions", flush=True)
                server.kill()
                server.start({})
                killed = True
        lost = table.result() + conversation.result()
    if not killed:
        raise Violation("the import ended before the kill")
    return lost


def check_answers(server: Server, clients: Clients, results: Results) -> None:
    logs = {(space, each["revision"], each["hash"]) for space in (FACTS, TALK) for each in all_commits(server, space)}
    runs = [server.ask(_RUN, space=space, id=id)["run"] for space, id in clients.runs]
    changed = sum(server.ask(KNOWN_AT, space=space, at=at) != found for space, at, found in clients.reads)
    unexpected = [each for each in clients.refusals if not _EXPECTED.match(" ".join(each))]
    print("       answered: " + ", ".join(f"{name} {count:,}" for name, count in sorted(clients.answered.items())))
    results.check("kinds of request that were answered", str(len(+clients.answered)), len(+clients.answered) == 5)
    results.check("closings of sessions lost", str(len(set(clients.commits) - logs)), logs >= set(clients.commits))
    results.check("queued runs lost", str(runs.count(None)), None not in runs)
    results.check("reads as known then that now give another answer", str(changed), not changed)
    results.check("unexpected errors", str(unexpected or 0), not unexpected)


def claims_of(server: Server, space: str) -> Counter[str]:
    """A row with no dates starts when it is imported, so such a start is left out."""
    today = f"{datetime.now(UTC) - timedelta(days=1):%F}"
    return Counter(
        json.dumps(each | ({"validFrom": "when imported"} if (each["validFrom"] or "") >= today else {}))
        for each in all_nodes(server, _CLAIMS, space)
    )


def check_same(results: Results, what: str, found: Counter[Any], expected: Counter[Any]) -> None:
    different = [*(found - expected), *(expected - found)]
    figure = f"{found.total():,}" + (f"; {len(different)} differ, such as {different[0]}" if different else "")
    results.check(what, figure, bool(expected) and not different)


def check_contents(server: Server, facts: Path, turns: list[dict[str, Any]], results: Results) -> None:
    import_file(server, facts, QUIET)
    check_same(
        results,
        "claims, as from an import with nothing beside it",
        *(claims_of(server, each) for each in (FACTS, QUIET)),
    )
    stored, sent = (
        Counter((turn["session"], turn["speaker"], turn["text"].strip()) for turn in each)
        for each in (all_nodes(server, _TURNS, TALK), turns)
    )
    check_same(results, "turns, each once", stored, sent)


def check_spaces(server: Server, clients: Clients, results: Results) -> None:
    for space in (FACTS, TALK):
        written = server.send(_WRITE, space=space)
        results.check(f"{space}: the next write", str(written.get("errors", "taken")), "errors" not in written)
        problems = server.ask(VERIFY, space=space)["problems"]
        results.check(f"{space}: problems that verify finds", str(problems or 0), not problems)
        log = {(each["revision"], each["hash"]) for each in all_commits(server, space)}
        server.ask("mutation($space: String!) { dropSpace(space: $space) { name } }", space=space)
        headers = {"Content-Type": "application/gzip"}
        answer = server.http.post("/restore", content=clients.backups.get(space, b""), headers=headers).json()
        heads = (
            [(each["revision"], each["hash"]) for each in answer["data"]["restored"]["spaces"]]
            if "data" in answer
            else []
        )
        figure = f"restored at revision {heads[0][0]}" if heads else str(answer)
        results.check(f"{space}: its last backup", figure, bool(heads) and heads[0] in log)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    parser.add_argument("--seed", type=int, default=1, help="for the conversation, the clients and the kill")
    options = parser.parse_args()
    for name in {name for name in os.environ if name.startswith("DOXA_")} - {"DOXA_CACHE", "DOXA_MAVEN_MIRROR"}:
        del os.environ[name]  # so that it never reaches real data
    facts = options.data / "yago11k" / "facts.csv"
    cases = json.loads((options.data / "locomo" / "conversations.json").read_text(encoding="utf-8"))
    case = cases[options.seed % len(cases)]
    with facts.open(encoding="utf-8", newline="") as file:
        about_facts = [f"What about {row['subject']}?" for row in csv.DictReader(file)]
    turns, questions = locomo_turns(case, False), {FACTS: about_facts, TALK: [each["question"] for each in case["qa"]]}
    print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, seed {options.seed}")
    results, started = Results(), time.monotonic()
    with tempfile.TemporaryDirectory() as name, Server(Path(name, "home"), log := Path(name, "doxa.log")) as server:
        try:
            server.start({})
            clients = Clients(server, questions, TALK, options.seed)
            lost = load(server, clients, facts, turns, kill_after=3 + options.seed % 5)
            results.check("acknowledged rows lost", str(lost), not lost)
            check_answers(server, clients, results)
            check_contents(server, facts, turns, results)
            check_spaces(server, clients, results)
        except Violation as violation:
            results.check("the run was cut short", str(violation), False)
        errors = [line for line in log.read_text(errors="replace").splitlines() if '"level": "error"' in line]
        results.check("errors in the server's log", "\n".join(errors[:5]) or "0", not errors)
    print(f"It took {time.monotonic() - started:.0f} s.")
    return int(bool(results.missed))


if __name__ == "__main__":
    sys.exit(main())
