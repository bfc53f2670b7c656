"""Does beforehand what would make the first call of each everyday kind slow. It makes no commit.

Most of that is Neo4j's planning, which takes a second or two for a large statement while its Java is cold.
"""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

from doxa.core.errors import DoxaError
from doxa.ingest.cypher_files import cypher as of_writes
from doxa.queries.cypher_files import cypher as of_reads
from doxa.recall.cypher_files import cypher as of_recall
from doxa.resolvers.api import GraphQLRequest, execute
from doxa.service import Service
from doxa.store.delta import apply_delta
from doxa.store.plans import Plan

_MODEL_SECONDS = 5
"""Enough to load the models. It does not wait for a first download."""
_WRITE = """mutation($s: String!) { record(space: $s, dryRun: true,
  claims: [{subject: "Ada", predicate: "livesIn", object: "Rome", validFrom: "2023"}],
  observations: [{text: "I live in Rome.", speaker: "user"}]) { revision } }"""
_RECALL = """query($s: String!) { space(name: $s) { recall(query: "Where do I live?", floor: false, trace: false) {
  answer { text } hits { summary claim { subject { name } predicate } observation { source } } } } }"""
_READS = """query($s: String!, $name: String!, $predicate: String!) { space(name: $s) {
  claims(where: {subject: $name, predicate: $predicate}, first: 1) { nodes { object { name } validFrom } }
  traverse(from: $name, steps: [{predicates: [$predicate]}], first: 1) { paths { end { name } } } } }"""


def everyday_plans() -> list[Plan]:
    """Those of a write, a current value, a traversal and a recall. The largest come first, to share the cores well."""
    reads = "explore beliefs observations_by_id versions_by_id findings evidence rivals head ontology".split()
    recalls = "search space_statistics usage turns evidence_links proposed_rebuttals store_vectors".split()
    plans = [
        Plan(of_writes("lock")),
        Plan(of_writes("claims_by_timeline"), after_changes=True),
        Plan(apply_delta(), after_changes=True),
        Plan(of_reads("claims", start="entity", order="oldest")),
        Plan(of_recall("unembedded", spaces="one")),
        *map(Plan, map(of_reads, reads)),
        *map(Plan, map(of_recall, recalls)),
    ]
    return sorted(plans, key=lambda each: len(each.statement), reverse=True)


class WarmUp:
    def __init__(self, service: Service) -> None:
        """The models begin to load and Neo4j to plan, while the caller goes on with its own start."""
        self._service = service
        service.embedder.start()
        service.reader.start()
        self._planning = _start_planning(service)

    def finish(self) -> None:
        """A request that fails, as when Doxa stops meanwhile, only leaves some of it undone."""
        service = self._service
        wait(self._planning)
        service.embedder.wait_for_model(_MODEL_SECONDS)
        service.reader.wait_for_model(_MODEL_SECONDS if service.embedder.model else 0)
        wait(_start_planning(service))  # a store's first model makes an index, and Neo4j then forgets its plans
        _field(service, _WRITE, s=f"warm-up-{secrets.token_hex(8)}")
        if space := _first_space(service):
            _read(service, space)


def _start_planning(service: Service) -> list[Future[None]]:
    threads = ThreadPoolExecutor(2, "doxa-warm")
    planning = [threads.submit(service.database.rehearse, each) for each in everyday_plans()]
    threads.shutdown(wait=False)
    return planning


def _first_space(service: Service) -> str | None:
    return next((each["name"] for each in _field(service, "{ spaces(first: 1) { name } }") or []), None)


def _read(service: Service, space: str) -> None:
    recalled = _field(service, _RECALL, s=space)
    claims = [hit["claim"] for hit in recalled["recall"]["hits"] if hit["claim"]] if recalled else []
    name, predicate = (claims[0]["subject"]["name"], claims[0]["predicate"]) if claims else ("Ada", "livesIn")
    _field(service, _READS, s=space, name=name, predicate=predicate)


def _field(service: Service, query: str, **variables: str) -> Any:
    """The answer's first. None if the request fails."""
    with suppress(DoxaError):
        if data := execute(service, GraphQLRequest(query, variables)).get("data"):
            return next(iter(data.values()))
    return None
