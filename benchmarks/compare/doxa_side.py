"""Doxa, through HTTP and the command line."""

import csv
import io
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path

import psutil

from benchmarks.compare.lookup import TABLE
from benchmarks.compare.measuring import FIRST, Entrant, Timed, footprint, settle, timed
from benchmarks.compare.population import Fact, Person, Population, Question
from benchmarks.compare.vectors import Table
from benchmarks.harness import ROOT, Doxa, running_doxa
from doxa.store.ownership import Ownership

CURRENT = """query($s: String!, $name: String!, $when: When) { space(name: $s) {
  claims(where: {subject: $name, predicate: "livesIn"}, when: $when) { nodes { object { name } validFrom } } } }"""
THREE_HOPS = """query($s: String!, $name: String!) { space(name: $s) {
  traverse(from: $name, steps: [{predicates: ["knows"]}, {predicates: ["knows"]}, {predicates: ["livesIn"]}]) {
    paths { end { name } } } } }"""
RECALL = """query($s: String!, $q: String!, $when: When, $first: Int!) { space(name: $s) {
  recall(query: $q, when: $when, first: $first) {
    degradedReason hits { score claim { subject { name } predicate object { name } validFrom validUntil } } } } }"""
WRITE = "mutation($s: String!, $c: ClaimInput!) { record(space: $s, claims: [$c]) { revision changedCount } }"


def _csv(facts: Iterable[Fact]) -> bytes:
    rows = ((each.subject, each.predicate, each.object, each.start.year) for each in facts)
    csv.writer(text := io.StringIO()).writerows([("subject", "predicate", "object", "valid_from"), *rows])
    return text.getvalue().encode()


class DoxaSide:
    def __init__(self, doxa: Doxa, people: Population) -> None:
        self.doxa, self._people = doxa, people

    def load(self, people: Population) -> tuple[float, float] | None:
        """The seconds until it is searchable by keyword, and until it has its vectors too. None if it was there."""
        self.doxa.wait_until_embedded()
        if people.spaces[-1] in (each["name"] for each in self.doxa.ask("{ spaces(first: 10000) { name } }")):
            return None
        files = {space: _csv(facts) for space, facts in groupby(people.facts(), lambda fact: fact.space)}
        settle()
        started = time.perf_counter()
        if len(files) == 1:
            (path := self.doxa.home / "people.csv").write_bytes(*files.values())
            added = self.doxa.import_file(path, *files)["added"]
        else:
            added = sum(self.doxa.upload("people.csv", file, space)["added"] for space, file in files.items())
        if added != people.claims:
            raise RuntimeError("The import left rows out.")
        imported = time.perf_counter()
        self.doxa.wait_until_embedded()
        return imported - started, time.perf_counter() - started

    def footprint(self) -> str:
        server = psutil.Process(Ownership(self.doxa.home).owner().pid)
        java = [each for each in server.children(recursive=True) if each.name().startswith("java")]
        return footprint(server.pid, java, self.doxa.home)

    def homes(self, space: str, name: str, at: datetime | None = None) -> Timed:
        seconds, found = timed(self.doxa.ask, CURRENT, s=space, name=name, when=at and {"at": at.isoformat()})
        return seconds, [each["object"]["name"] for each in found["claims"]["nodes"]]

    def empty_request(self, _: object) -> Timed:
        """What HTTP and GraphQL cost with no statement at all."""
        seconds, name = timed(self.doxa.ask, "{ __typename }")
        return seconds, name == "Query"

    def current_value(self, person: Person) -> Timed:
        seconds, homes = self.homes(person.space, person.name)
        return seconds, homes == person.objects["livesIn"][-1:]

    def three_hops(self, person: Person) -> Timed:
        seconds, found = timed(self.doxa.ask, THREE_HOPS, s=person.space, name=person.name)
        homes = sorted(path["end"]["name"] for path in found["traverse"]["paths"])
        return seconds, homes == self._people.homes_two_acquaintances_away(person)

    def recall(self, question: Question) -> Timed:
        fact, when = question.answer, question.at and {"at": question.at.isoformat()}
        seconds, found = timed(self.doxa.ask, RECALL, s=fact.space, q=question.text, when=when, first=FIRST)
        if reason := found["recall"]["degradedReason"]:
            raise RuntimeError(reason)
        claims = (hit["claim"] for hit in found["recall"]["hits"][:1])
        triples = [(each["subject"]["name"], each["predicate"], each["object"]["name"]) for each in claims]
        return seconds, triples == [(fact.subject, fact.predicate, fact.object)]

    def write(self, move: Fact) -> Timed:
        claim = {"subject": move.subject, "predicate": "livesIn", "object": move.object}
        seconds, _ = timed(self.doxa.ask, WRITE, s=move.space, c=claim | {"validFrom": move.start.isoformat()})
        return seconds, self.homes(move.space, move.subject, move.start)[1] == [move.object]

    def write_with_vector(self, move: Fact) -> Timed:
        """The next recall stores the vector. So this adds how much longer that takes than the same recall again.

        It is asked beforehand too, so that both are repeats and find their data equally warm.
        """
        self.recall(question := Question(move.text, move.start, move))
        seconds, right = self.write(move)
        storing, again = (self.recall(question)[0] for _ in range(2))
        return seconds + storing - again, right

    def commands(self, rounds: int) -> dict[str, Entrant]:
        space = self._people.spaces[0]
        query = f'{{ space(name: "{space}") {{ claims(first: 1) {{ nodes {{ id }} }} }} }}'
        commands = {
            "python": ["-c", "pass"],
            "doxa --help": ["-m", "doxa", "--help"],
            "doxa query": ["-m", "doxa", "query", query, "--home", self.doxa.home],
        }

        def run(arguments: list[str]) -> Timed:
            seconds, done = timed(subprocess.run, [sys.executable, *arguments], capture_output=True)
            return seconds, done.returncode == 0

        return {name: Entrant(run, [arguments] * (rounds + 2), 2) for name, arguments in commands.items()}


@contextmanager
def running_doxa_side(
    people: Population, table: Table | None, home: Path | None, checkout: Path = ROOT
) -> Iterator[DoxaSide]:
    """With no table, vectors are made up."""
    os.environ[TABLE] = str(table.path) if table else ""
    os.environ["DOXA_WORKER"] = "off"  # it would consolidate while another system is being timed
    with running_doxa(home, "benchmarks.compare.server", checkout=checkout) as doxa:
        yield DoxaSide(doxa, people)
