// The endings that `end` or the like copied from these statements: those of a claim that has never had any other statement.
UNWIND keys($erased) AS id
MATCH (s:Statement {space: $space, id: id})-[:EVIDENCE_FOR]->(claim)
USING INDEX SEEK s:Statement(space, id)
WITH DISTINCT claim
LET left = [(claim)<-[:EVIDENCE_FOR]-(other) WHERE $erased[other.id] IS NULL | other]
FILTER all(other IN left WHERE other.ending IS NOT NULL AND EXISTS {
  MATCH (c:Commit {space: $space, revision: other.revision}) USING INDEX SEEK c:Commit(space, revision)
  WHERE c.operation IN ['END', 'RESOLVE_CONFLICT', 'ACCEPT', 'AMEND', 'UPGRADE']
})
UNWIND left AS ending
RETURN DISTINCT ending.id AS id
