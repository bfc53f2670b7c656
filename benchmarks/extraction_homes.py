"""Whether Doxa knows the current home after each of StructMemEval's state cases, imported as undated turns."""

import json
import re
import sys
from typing import Any

from benchmarks.harness import Doxa, Results, data_folder, running_doxa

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
    doxa.wait_until_embedded()
    return [each["object"]["name"] for each in doxa.ask(HOMES, s=space)["claims"]["nodes"]]


def main() -> None:
    """Every case counts, also one that names no home."""
    paths, results, right = sorted((data_folder(__doc__) / "structmemeval" / "state").glob("*.json")), Results(), 0
    with running_doxa() as doxa:
        for path in paths:
            case = json.loads(path.read_text(encoding="utf-8"))
            found, said = homes(doxa, path.stem, case), reference(path.stem, case).casefold()
            if len(found) == 1 and any(part in said for part in re.split(", | in ", found[0].casefold())):
                right += 1
            else:
                print(f"       {path.stem}: {' and '.join(found) or 'no home'}")
    results.check("the current home", f"{right} of {len(paths)}", right >= 0.9 * len(paths))
    sys.exit(results.missed)


if __name__ == "__main__":
    main()
