"""Whether Doxa knows the current home after each of StructMemEval's state cases, imported as undated turns."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from harness import Doxa, Results, data_folder, running_doxa

IMPORT = """mutation($s: String!, $rows: JSON!) {
    importObservations(space: $s, name: "chat", fingerprint: "1", rows: $rows, last: true, extract: true) { added } }"""
HOMES = """query($s: String!) { space(name: $s) {
    claims(where: {subject: "user", predicate: "livesIn"}) { nodes { object { name } } } } }"""


def reference(name: str, case: dict[str, Any]) -> str:
    """The words that name the home: the start of the reference answer or, where nobody moves, the first topic."""
    if name.startswith("static"):
        return case["sessions"][0]["topic"]
    return " ".join(re.split(r"[.!]|, your?\b", each["reference_answer"]["text"])[0] for each in case["queries"])


def homes(doxa: Doxa, space: str, case: dict[str, Any]) -> list[str]:
    rows = [
        {"text": each["content"], "speaker": each["role"], "session": session["session_id"], "key": f"{n}.{m}"}
        for n, session in enumerate(case["sessions"])
        for m, each in enumerate(session["messages"])
    ]
    doxa.ask(IMPORT, s=space, rows=rows)
    return [each["object"]["name"] for each in doxa.ask(HOMES, s=space)["claims"]["nodes"]]


def measure(doxa: Doxa, data: Path, results: Results, halves: int = 2, prefix: str = "") -> None:
    """The halves are the files in turn, by name. Every case counts, also one that names no home."""
    paths = sorted((data / "structmemeval" / "state").glob("*.json"))
    for first, half in enumerate(("development", "held-out")[:halves]):
        right = 0
        for path in paths[first::2]:
            case = json.loads(path.read_text(encoding="utf-8"))
            found, said = homes(doxa, prefix + path.stem, case), reference(path.stem, case).casefold()
            if len(found) == 1 and any(part in said for part in re.split(", | in ", found[0].casefold())):
                right += 1
            else:
                print(f"       {path.stem}: {' and '.join(found) or 'no home'}")
        count = len(paths[first::2])
        results.check(f"current home, {half} half", f"{right} of {count}", right >= 0.8 * count)


if __name__ == "__main__":
    folder, outcome = data_folder(__doc__), Results()
    with running_doxa() as server:
        measure(server, folder, outcome)
    sys.exit(outcome.missed)
