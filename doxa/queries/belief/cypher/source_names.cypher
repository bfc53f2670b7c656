// The name of each of these sources, and of the source of each of these statements and observations.
UNWIND $ids AS id
CALL (id) {
  MATCH (n:Statement {space: $space, id: id})-[:STATED_BY]->(source) USING INDEX SEEK n:Statement(space, id) RETURN source
  UNION ALL
  MATCH (n:Observation {space: $space, id: id})-[:STATED_BY]->(source) USING INDEX SEEK n:Observation(space, id) RETURN source
  UNION ALL
  MATCH (source:Source {space: $space, id: id}) USING INDEX SEEK source:Source(space, id) RETURN source
}
RETURN id, source.name AS name
