// The entities that these statements are about or have been, and the imports that they came in.
UNWIND $ids AS id
MATCH (s:Statement {space: $space, id: id})-[:SUBJECT|OBJECT]->(e)
USING INDEX SEEK s:Statement(space, id)
WITH collect(DISTINCT e.id) AS entities, collect(DISTINCT s.revision) AS revisions
RETURN entities, COLLECT {
  UNWIND revisions AS revision
  MATCH (c:Commit {space: $space, revision: revision}) USING INDEX SEEK c:Commit(space, revision)
  RETURN DISTINCT c.import
} AS imports
