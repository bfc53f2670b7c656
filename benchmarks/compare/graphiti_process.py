"""Runs in Graphiti's own environment. It answers a line of JSON with the seconds that Graphiti took, and its answer."""

import ast
import asyncio
import json
import logging
import os
import re
import sys
import time
import uuid
from collections.abc import Awaitable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from graphiti_core import Graphiti
from graphiti_core.cross_encoder.client import CrossEncoderClient
from graphiti_core.driver.neo4j_driver import Neo4jDriver
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder.client import EmbedderClient
from graphiti_core.llm_client.client import LLMClient
from graphiti_core.nodes import EntityNode
from graphiti_core.search.search_config_recipes import EDGE_HYBRID_SEARCH_RRF
from graphiti_core.search.search_filters import ComparisonOperator, DateFilter, SearchFilters
from graphiti_core.utils.bulk_utils import add_nodes_and_edges_bulk

from benchmarks.compare.population import Fact
from benchmarks.compare.vectors import Table, made_up


class Judge(LLMClient):
    """Costs nothing and is never wrong: of the facts that it is shown, it names the person's other homes."""

    ends_rivals = True

    async def generate_response(self, messages: list[Any], *_: object, **__: object) -> dict[str, list[int]]:
        def part(tag: str) -> str:
            return re.findall(f"<{tag}>\n(.*)\n</{tag}>", messages[-1].content)[0]

        def home(fact: str) -> tuple[str, str]:
            person, _, rest = fact.partition(" lives in ")
            return person, rest.partition(" ")[0]

        shown = [
            each for tag in ("EXISTING FACTS", "FACT INVALIDATION CANDIDATES") for each in ast.literal_eval(part(tag))
        ]
        person, town = home(part("NEW FACT"))
        rivals = [each["idx"] for each in shown if (its := home(each["fact"]))[0] == person and its[1] != town]
        return {"duplicate_facts": [], "contradicted_facts": rivals if self.ends_rivals else []}

    async def _generate_response(self, *_: object, **__: object) -> dict[str, Any]:
        raise NotImplementedError


class Vectors(EmbedderClient):
    def __init__(self, table: Table) -> None:
        self.of = lambda text: (made_up(text) if (own := table.get(text)) is None else own).tolist()

    async def create(self, input_data: Any) -> list[float]:
        return self.of(input_data if isinstance(input_data, str) else input_data[0])

    async def create_batch(self, input_data_list: list[str]) -> list[list[float]]:
        return list(map(self.of, input_data_list))


class NoReranker(CrossEncoderClient):
    async def rank(self, *_: object) -> list[tuple[str, float]]:
        raise NotImplementedError


def id_of(space: str, name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{space}/{name}"))


def holds(edge: EntityEdge, at: datetime) -> bool:
    return (not edge.valid_at or edge.valid_at <= at) and (not edge.invalid_at or at < edge.invalid_at)


def instant(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


class Calls:
    """Each makes its arguments and vectors first, and gives what is then to be timed."""

    def __init__(self, driver: Neo4jDriver, table: Table) -> None:
        self.driver, self.judge, self.vectors = driver, Judge(None), Vectors(table)
        self.graphiti = Graphiti(
            graph_driver=driver, llm_client=self.judge, embedder=self.vectors, cross_encoder=NoReranker()
        )
        self.stored: set[tuple[str, str]] = set()

    def node(self, space: str, name: str) -> EntityNode:
        return EntityNode(uuid=id_of(space, name), name=name, group_id=space, name_embedding=self.vectors.of(name))

    def edge(self, fact: Fact, dates: str = "") -> EntityEdge:
        return EntityEdge(
            source_node_uuid=id_of(fact.space, fact.subject), target_node_uuid=id_of(fact.space, fact.object),
            group_id=fact.space, name=fact.predicate, fact=fact.text + dates, fact_embedding=self.vectors.of(fact.text),
            valid_at=instant(fact.start), invalid_at=instant(fact.end), created_at=datetime.now(UTC),
        )  # fmt: skip

    def entities(self, names: list[tuple[str, str]], edges: list[EntityEdge] | None = None) -> Awaitable[None]:
        new = set(map(tuple, names)) - self.stored
        self.stored |= new
        return add_nodes_and_edges_bulk(
            self.driver, [], [], [self.node(*each) for each in new], edges or [], self.vectors
        )

    def load(self, rows: list[list[Any]]) -> Awaitable[None]:
        facts = [Fact(*row) for row in rows]
        names = [(fact.space, name) for fact in facts for name in (fact.subject, fact.object)]
        return self.entities(names, list(map(self.edge, facts)))

    def write(self, row: list[Any], dates: str = "", ends_rivals: bool = True) -> Awaitable[str]:
        fact, self.judge.ends_rivals = Fact(*row), ends_rivals
        triplet = self.node(fact.space, fact.subject), self.edge(fact, dates), self.node(fact.space, fact.object)

        async def add() -> str:
            return (await self.graphiti.add_triplet(*triplet)).edges[0].uuid

        return add()

    def search(self, space: str, text: str, at: str, first: int) -> Awaitable[list[str]]:
        config, vector = EDGE_HYBRID_SEARCH_RRF.model_copy(update={"limit": first}), self.vectors.of(text)
        started, later, never = (
            [DateFilter(date=date, comparison_operator=operator)]
            for date, operator in (
                (instant(at), ComparisonOperator.less_than_equal),
                (instant(at), ComparisonOperator.greater_than),
                (None, ComparisonOperator.is_null),
            )
        )
        filters = SearchFilters(valid_at=[started], invalid_at=[later, never])

        async def search() -> list[str]:
            found = await self.graphiti.search_(text, config, [space], search_filter=filters, query_vector=vector)
            return [edge.fact for edge in found.edges]

        return search()

    async def follow(self, space: str, name: str, predicates: list[str], at: str) -> list[str]:
        """It has no traversal, so this asks for each entity's edges in turn."""
        reached, last = [id_of(space, name)], []
        for predicate in predicates:
            found = await asyncio.gather(*(EntityEdge.get_by_node_uuid(self.driver, each) for each in reached))
            last = [
                edge
                for start, edges in zip(reached, found, strict=True)
                for edge in edges
                if (edge.source_node_uuid, edge.name) == (start, predicate) and holds(edge, instant(at))
            ]
            reached = [edge.target_node_uuid for edge in last]
        return [edge.fact.partition(" lives in ")[2].partition(" ")[0] for edge in last]

    async def delete(self, id: str) -> None:
        await EntityEdge.delete_by_uuids(self.driver, [id])


async def main() -> None:
    logging.getLogger("neo4j").setLevel(logging.ERROR)  # it would print a notice for most queries
    driver = Neo4jDriver(os.environ["NEO4J_URI"], "neo4j", os.environ["NEO4J_PASSWORD"])
    await driver._init_task
    await driver.execute_query("CALL db.awaitIndexes()")
    calls = Calls(driver, Table(Path(sys.argv[1])))
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        call = getattr(calls, method)(*arguments)
        started = time.perf_counter()
        answer = await call
        print(json.dumps([time.perf_counter() - started, answer]), flush=True)
    await driver.close()


if __name__ == "__main__":
    asyncio.run(main())
