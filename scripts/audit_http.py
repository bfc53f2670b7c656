"""Runs the audits of the npm package graphql-http against a Doxa of its own. It needs Node.js 18 or later, and npm.

Run it from a clone, as `python -m scripts.audit_http`. It exits with 1 unless all of them pass.
"""

import json
import os
import subprocess
import sys
import tempfile

from benchmarks.harness import running_doxa

PACKAGES = ["graphql-http@1.23.1", "graphql@16.9.0"]
AUDITS = 61
RUN = """
require("graphql-http").auditServer({ url: process.argv[1] }).then((results) =>
  console.log(JSON.stringify(results.map(({ id, name, status, reason }) => ({ id, name, status, reason })))));
"""


def main() -> int:
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder, *PACKAGES], check=True)
        with running_doxa() as doxa:
            command = ["node", "--eval", RUN, f"{doxa.url}/graphql"]
            results = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout)
    failed = [each for each in results if each["status"] != "ok"]
    for each in failed:
        print(f"{each['status']} {each['id']} {each['name']}: {each['reason']}")
    print(f"{len(results) - len(failed)} of {len(results)} audits pass.")
    return int(bool(failed) or len(results) != AUDITS)


if __name__ == "__main__":
    sys.exit(main())
