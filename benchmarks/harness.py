"""A Doxa to measure, reached as users reach it: by HTTP and the command line."""

import argparse
import http.client
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from doxa.store.ownership import Ownership
from doxa.store.settings import Address

ROOT = Path(__file__).parents[1]


class Doxa:
    def __init__(self, home: Path, url: str, checkout: Path = ROOT) -> None:
        self.home, self.url, self.key, self._checkout = home, url, "", checkout
        self._http = http.client.HTTPConnection(url.removeprefix("http://"), timeout=900)
        self._used = time.monotonic()

    def ready(self) -> bool:
        self._http.request("GET", "/healthz")
        response = self._http.getresponse()
        return bool(response.read()) and response.status == 200

    def health(self) -> Any:
        return self._send("GET", "/healthz")

    def wait_until_embedded(self) -> None:
        """And until the models have read what was stored with extraction on."""
        while True:
            health = self.health()
            if health["embeddingModel"] and not any(health[key] for key in health if key.endswith("Backlog")):
                return
            if health.get("extractionFault"):
                sys.exit(f"Nothing can be extracted: {health['extractionFault']}.")
            if health["degraded"] and "loading" not in health["degraded"]:
                sys.exit(f"Nothing can be embedded: {health['degraded']}.")
            time.sleep(min(10, 0.2 + (health["embeddingBacklog"] or 0) / 10_000))  # counting a backlog takes time too

    def _send(self, method: str, path: str, body: bytes | None = None, kind: str = "application/json") -> Any:
        if time.monotonic() > self._used + 30:
            self._http.close()  # the server drops a connection that lies idle
        self._used = time.monotonic()
        headers = {"Content-Type": kind, "Authorization": self.key and f"Bearer {self.key}"}
        self._http.request(method, path, body, headers)
        return json.loads(self._http.getresponse().read())

    def upload(self, name: str, content: bytes, space: str) -> Any:
        answer = self._send("POST", f"/import?name={name}&space={space}", content, "application/octet-stream")
        if "errors" in answer:
            raise RuntimeError(answer["errors"])
        return answer["data"]["imported"]

    def ask(self, query: str, **variables: object) -> Any:
        answer = self._send("POST", "/graphql", json.dumps({"query": query, "variables": variables}).encode())
        if "errors" in answer:
            raise RuntimeError(answer["errors"])
        return next(iter(answer["data"].values()))

    def record(self, space: str, claims: Sequence[dict[str, object]]) -> int:
        query = "mutation($s: String!, $c: [ClaimInput!]) { record(space: $s, claims: $c) { revision } }"
        return self.ask(query, s=space, c=claims)["revision"]

    def import_file(self, path: Path, space: str) -> dict[str, Any]:
        command = [
            sys.executable,
            "-m",
            "doxa",
            "import",
            path.resolve(),
            "--space",
            space,
            "--home",
            self.home,
            "--json",
        ]
        done = subprocess.run(command, capture_output=True, check=False, cwd=self._checkout)
        return json.loads(done.stdout)["files"][0]

    def neo4j(self) -> Address:
        settings = (self.home / "neo4j" / "conf" / "neo4j.conf").read_text()
        address = re.findall(r"server.bolt.listen_address=(\S+)", settings)[0]
        return Address(f"bolt://{address}", "neo4j", (self.home / "neo4j" / "password").read_text().strip(), "neo4j")


@contextmanager
def running_doxa(
    home: Path | None = None, module: str = "doxa", neo4j: Address | None = None, checkout: Path = ROOT
) -> Iterator[Doxa]:
    """By default in a home of its own, which is deleted afterwards."""
    for name in ("DOXA_URL", "DOXA_NEO4J_URI"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        home = home.resolve() if home else Path(folder)
        if neo4j:
            os.environ.update(DOXA_NEO4J_URI=neo4j.uri, DOXA_NEO4J_PASSWORD=neo4j.password)
        command = [sys.executable, "-m", module, "serve", "--home", home, "--port", "0", "--log", "text"]
        sources = os.pathsep.join(map(str, (checkout, checkout / "clients/python")))
        with subprocess.Popen(command, cwd=checkout, env=os.environ | {"PYTHONPATH": sources}) as server:
            try:
                while not ((owner := Ownership(home).owner()) and (doxa := Doxa(home, owner.url, checkout)).ready()):
                    if server.poll() is not None:
                        sys.exit("Doxa did not start.")
                    time.sleep(0.05)
                print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}")
                yield doxa
            finally:
                server.terminate()


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    return parser.parse_args().data


def read_json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


class Results:
    def __init__(self) -> None:
        self.missed = 0

    def check(self, what: str, figure: str, met: bool) -> None:
        self.missed += not met
        print(f"{'ok    ' if met else 'MISSED'} {what}: {figure}", flush=True)
