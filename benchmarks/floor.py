"""The floor: hand-written Cypher on Doxa's own graph, through the same driver, with none of Doxa's rules.

Its writes make the nodes and edges of docs/graph.md. They leave out what that page calls working state.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

import neo4j

from doxa.store.settings import Address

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

# One statement, one claim with its first version and its passage, as docs/graph.md describes them.
_CREATE = """
CREATE (t:Statement {space: $space, id: 's' + row.id, predicate: row.predicate, validFrom: row.from,
    observedAt: datetime(), epistemicType: 'REPORTED', revision: 1}),
  (t)-[:SUBJECT {revision: 1, untilRevision: 2147483647}]->(s),
  (t)-[:OBJECT {revision: 1, untilRevision: 2147483647}]->(o),
  (t)-[:STATED_BY]->(source),
  (t)-[:EVIDENCE_FOR {revision: 1, untilRevision: 2147483647}]->(claim:Claim {space: $space, id: row.id, version: 1}),
  (:Passage {space: $space, scope: $space, model: '', text: s.name + ' ' + row.predicate + ' ' + o.name,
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


class Floor:
    def __init__(self, address: Address) -> None:
        auth = (address.user, address.password)
        self.driver = neo4j.GraphDatabase.driver(address.uri, auth=auth, notifications_min_severity="OFF")
        self._session = self.driver.session(database=address.database)
        self._ids = (f"clm_{number:018}" for number in count())

    def read(self, statement: str, space: str, name: str) -> list[Any]:
        return list(self._session.run(statement, space=space, name=name.lower()))

    def supersede(self, space: str, name: str, object: str, start: datetime) -> None:
        given = {"space": space, "name": name.lower(), "object": object.lower(), "from": start, "id": next(self._ids)}
        with self._session.begin_transaction() as transaction:
            for statement in (CLOSE, OPEN):
                if not transaction.run(statement, given, ids=[given["id"]]).consume().counters.relationships_created:
                    raise RuntimeError(f"The floor wrote nothing for {name}.")

    def load(self, space: str, rows: Sequence[tuple[str, str, str, str]]) -> None:
        """A home or job ends where the next row of the same person and predicate starts."""
        made = []
        for subject, predicate, object, year in rows:
            row = {"id": next(self._ids), "subject": subject, "predicate": predicate, "object": object}
            row["from"] = datetime(int(year), 1, 1, tzinfo=UTC)
            if predicate in ("livesIn", "worksAt") and made and made[-1]["predicate"] == predicate:
                made[-1]["until"] = row["from"]
            made.append(row)
        for batch in (made[start : start + 1000] for start in range(0, len(made), 1000)):
            with self._session.begin_transaction() as transaction:
                names = list({row[end] for row in batch for end in ("subject", "object")})
                transaction.run(ENTITIES, space=space, names=names, ids=[row["id"] for row in batch]).consume()
                transaction.run(ROWS, space=space, rows=batch).consume()
