"""The floor: hand-written Cypher on Doxa's own graph, through the same driver, with none of Doxa's rules.

Its writes make the nodes and edges of docs/reference/graph.md. They leave out what that page calls working state.
"""

import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from benchmarks.compare.measuring import FIRST, Timed, timed
from benchmarks.compare.population import Fact, Person, Population, Question
from benchmarks.compare.vectors import SIZE
from doxa.language.words import terms
from doxa.queries.views import scope_of
from doxa.store.database import Database

CURRENT = """
MATCH (:Name {space: $space, key: $name})-[:NAMES]->()-[c:CLAIM {predicate: 'livesIn', believed: true}]->(o)
WHERE c.validFrom <= datetime() < c.validUntil
RETURN o.name, toString(c.validFrom)"""

THREE_HOPS = """
MATCH (:Name {space: $space, key: $name})-[:NAMES]->()
  -[a:CLAIM {predicate: 'knows', believed: true}]->()
  -[b:CLAIM {predicate: 'knows', believed: true}]->()
  -[c:CLAIM {predicate: 'livesIn', believed: true}]->(o)
WHERE a.validFrom <= datetime() < a.validUntil AND b.validFrom <= datetime() < b.validUntil
  AND c.validFrom <= datetime() < c.validUntil
RETURN o.name"""

_COMMIT = """
MERGE (h:Space {name: $space}) SET h.revision = coalesce(h.revision, 0) + 1
CREATE (:Commit {space: $space, revision: h.revision, recordedAt: datetime(), changed: $ids})
WITH h"""

CLOSE = (
    _COMMIT
    + """
MATCH (:Name {space: $space, key: $name})-[:NAMES]->(s)-[c:CLAIM {predicate: 'livesIn', believed: true}]->(o)
WHERE c.validUntil.year = 9999
CREATE (s)-[v:CLAIM]->(o)
SET v = properties(c), v.validUntil = $from, v.supersededBy = $id, v.version = c.version + 1
SET c.believed = false"""
)

# One statement, one claim with its first version and its passage, as docs/reference/graph.md describes them.
_CREATE = """
CREATE (t:Statement {space: $space, id: 's' + row.id, predicate: row.predicate, validFrom: row.from,
    observedAt: datetime(), epistemicType: 'REPORTED', revision: 1}),
  (t)-[:SUBJECT {revision: 1, untilRevision: 2147483647}]->(s),
  (t)-[:OBJECT {revision: 1, untilRevision: 2147483647}]->(o),
  (t)-[:STATED_BY]->(source),
  (t)-[:EVIDENCE_FOR {revision: 1, untilRevision: 2147483647}]->(claim:Claim {space: $space, id: row.id, version: 1}),
  (:Passage {space: $space, scope: $space, model: 'floor', text: s.name + ' ' + row.predicate + ' ' + o.name,
    words: toLower(s.name + ' ' + row.predicate + ' ' + o.name)})-[:INDEXES]->(claim),
  (s)-[:CLAIM {space: $space, id: row.id, version: 1, revision: 1, untilRevision: 2147483647, believed: true,
    subject: s.id, object: o.id, predicate: row.predicate, predicateKey: row.predicate, status: 'PROVISIONAL',
    validFrom: row.from, position: row.id,
    validUntil: coalesce(row.until, datetime('9999-12-31T23:59:59.999999999Z')), recordedAt: datetime()}]->(o)"""

OPEN = f"""
MATCH (:Name {{space: $space, key: $name}})-[:NAMES]->(s), (:Name {{space: $space, key: $object}})-[:NAMES]->(o)
MATCH (source:Source {{space: $space, key: 'floor'}})
WITH s, o, source, {{id: $id, predicate: 'livesIn', from: $from}} AS row{_CREATE}"""

ENTITIES = (
    _COMMIT
    + """
MERGE (:Source {space: $space, key: 'floor'})
WITH h
UNWIND $names AS name
MERGE (n:Name {space: $space, key: toLower(name)})
ON CREATE SET n.name = name, n.revision = 1, n.untilRevision = 2147483647
MERGE (n)-[:NAMES]->(e:Entity)
ON CREATE SET e.space = $space, e.id = $space + name, e.name = name, e.revision = 1"""
)

ROWS = f"""
MATCH (source:Source {{space: $space, key: 'floor'}})
UNWIND $rows AS row
CALL (row) {{ MATCH (:Name {{space: $space, key: toLower(row.subject)}})-[:NAMES]->(s) RETURN s }}
CALL (row) {{ MATCH (:Name {{space: $space, key: toLower(row.object)}})-[:NAMES]->(o) RETURN o }}{_CREATE}"""


RECALL = f"""CYPHER 25
CALL () {{
  MATCH (near:Passage)
  SEARCH near IN (VECTOR INDEX passage_vector{SIZE} FOR $vector WHERE near.space = $space LIMIT 60) SCORE AS nearness
  RETURN near AS p, nearness AS score
  UNION ALL
  CALL db.index.fulltext.queryNodes('passage_words', $words, {{limit: 60}}) YIELD node AS p, score
  RETURN p, score
}}
WITH p, sum(score) AS score
MATCH (p)-[:INDEXES]->(claim)
MATCH (s)-[c:CLAIM {{space: $space, id: claim.id}}]->(o)
WHERE c.revision > 0 AND c.believed AND c.validFrom <= $at < c.validUntil
RETURN s.name, c.predicate, o.name ORDER BY score DESC LIMIT {FIRST}"""


class FloorSide:
    def __init__(self, database: Database, people: Population, vector: Callable[[str], Any]) -> None:
        self._session, self._people, self._vector = database.session(), people, vector

    def _read(self, statement: str, **given: object) -> Timed:
        return timed(lambda: list(self._session.run(statement, given)))

    def current_value(self, person: Person) -> Timed:
        seconds, rows = self._read(CURRENT, space=person.space, name=person.name.lower())
        return seconds, [row[0] for row in rows] == person.objects["livesIn"][-1:]

    def three_hops(self, person: Person) -> Timed:
        seconds, rows = self._read(THREE_HOPS, space=person.space, name=person.name.lower())
        return seconds, sorted(row[0] for row in rows) == self._people.homes_two_acquaintances_away(person)

    def recall(self, question: Question) -> Timed:
        fact, at = question.answer, question.at or datetime.now(UTC)
        words = f"+scope:{scope_of(fact.space, True)} +words:({' '.join(terms(question.text))})"
        vector = self._vector(question.text).tolist()
        seconds, rows = self._read(RECALL, space=fact.space, vector=vector, words=words, at=at)
        return seconds, [tuple(row) for row in rows[:1]] == [(fact.subject, fact.predicate, fact.object)]

    def write(self, move: Fact) -> Timed:
        """It skips the rules, so it must have a space of its own, which `load` has filled."""
        given = {"space": move.space, "name": move.subject.lower(), "object": move.object.lower(), "from": move.start}
        given |= {"id": (id := uuid.uuid4().hex), "ids": [id]}

        def write() -> bool:
            with self._session.begin_transaction() as transaction:
                made = [transaction.run(each, given).consume().counters.relationships_created for each in (CLOSE, OPEN)]
            return made[0] == 1 and made[1] > 0

        return timed(write)

    def load(self, people: Population) -> None:
        (space,), facts = people.spaces, people.facts()
        while batch := list(islice(facts, 2000)):
            rows: list[dict[str, Any]] = [
                each._asdict() | {"id": uuid.uuid4().hex, "from": each.start, "until": each.end} for each in batch
            ]
            names = list({name for each in batch for name in (each.subject, each.object)})
            with self._session.begin_transaction() as transaction:
                transaction.run(ENTITIES, space=space, names=names, ids=[row["id"] for row in rows]).consume()
                transaction.run(ROWS, space=space, rows=rows).consume()
