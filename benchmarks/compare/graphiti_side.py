"""Graphiti, in an environment of its own, on a Neo4j that is set up as Doxa's is."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import neo4j

from benchmarks.compare.measuring import FIRST, Timed, footprint, settle
from benchmarks.compare.population import Fact, Person, Population, Question
from benchmarks.compare.vectors import SIZE, Table
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import ManagedNeo4j
from doxa.store.settings import cache_folder

VERSION = "0.31.2"
_BATCH_ROWS = 2000
"""As in `doxa import`."""


def _python() -> Path:
    """It gets the same driver as Doxa, with the same Rust extension."""
    folder = cache_folder() / f"graphiti-{VERSION}"
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (done := folder / "installed").exists():
        venv.create(folder, with_pip=True, clear=True)
        wanted = [f"graphiti-core=={VERSION}", "httpx", f"neo4j=={neo4j.__version__}", "neo4j-rust-ext"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted], check=True)
        done.touch()
    return python


class GraphitiSide:
    def __init__(self, process: subprocess.Popen[str], store: ManagedNeo4j, home: Path, people: Population) -> None:
        self._process, self._store, self._home, self._people = process, store, home, people

    def ask(self, *request: object) -> Timed:
        print(json.dumps(request, default=datetime.isoformat), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline() or sys.exit("Graphiti failed, and has said why above."))

    def load(self, people: Population) -> float:
        facts, seconds = people.facts(), 0.0
        settle()
        while batch := list(islice(facts, _BATCH_ROWS)):
            seconds += self.ask("load", batch)[0]
        return seconds

    def footprint(self) -> str:
        return footprint(self._process.pid, self._store.processes(), self._home)

    def homes(self, space: str, name: str, at: datetime) -> Timed:
        return self.ask("follow", space, name, ["livesIn"], at)

    def current_value(self, person: Person) -> Timed:
        seconds, homes = self.homes(person.space, person.name, datetime.now(UTC))
        return seconds, homes == person.objects["livesIn"][-1:]

    def three_hops(self, person: Person) -> Timed:
        seconds, homes = self.ask("follow", person.space, person.name, ["knows", "knows", "livesIn"], datetime.now(UTC))
        return seconds, sorted(homes) == self._people.homes_two_acquaintances_away(person)

    def recall(self, question: Question) -> Timed:
        seconds, facts = self.ask(
            "search", question.answer.space, question.text, question.at or datetime.now(UTC), FIRST
        )
        return seconds, facts[:1] == [question.answer.text]

    def write_with_vector(self, move: Fact) -> Timed:
        self.ask("entities", [(move.space, move.object)])  # else it would ask a model
        seconds, _ = self.ask("write", move)
        return seconds, self.homes(move.space, move.subject, move.start)[1] == [move.object]


@contextmanager
def running_graphiti(people: Population, table: Table) -> Iterator[GraphitiSide]:
    command = [_python(), "-m", "benchmarks.compare.graphiti_process", table.path]
    with (
        tempfile.TemporaryDirectory() as home,
        ManagedNeo4j(Path(home), ensure_jars(cache_folder(), pinned_jars())) as store,
    ):
        settings = {"GRAPHITI_TELEMETRY_ENABLED": "false", "EMBEDDING_DIM": str(SIZE)}
        settings |= {"NEO4J_URI": store.address.uri, "NEO4J_PASSWORD": store.address.password}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=os.environ | settings) as process:
            yield GraphitiSide(process, store, Path(home), people)
