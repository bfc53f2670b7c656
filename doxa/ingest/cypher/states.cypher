// For each statement or observation: its handle and revision, any standing withdrawal, and its keys.
UNWIND $ids AS id
CALL (id) {
  MATCH (n:Statement {space: $space, id: id}) USING INDEX n:Statement(space, id) RETURN n
  UNION ALL
  MATCH (n:Observation {space: $space, id: id}) USING INDEX n:Observation(space, id) RETURN n
}
LET withdrawal = head([(n)-[w:WITHDRAWN_IN]->() WHERE w.untilRevision = 2147483647 | w])
RETURN id, elementId(n), n.revision, elementId(withdrawal), withdrawal.revision,
  [(k)-[:KEY_OF]->(n) | [elementId(k), k.freedIn, k.restoredIn]]
