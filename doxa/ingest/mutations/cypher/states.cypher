// For each statement, observation or remark: its handle and revision, any standing withdrawal, and its keys.
// A copy that `end` made has the keys of its original.
UNWIND $ids AS id
CALL (id) {
  MATCH (n:Statement {space: $space, id: id}) USING INDEX SEEK n:Statement(space, id) RETURN n
  UNION ALL
  MATCH (n:Observation {space: $space, id: id}) USING INDEX SEEK n:Observation(space, id) RETURN n
  UNION ALL
  MATCH (n:Remark {space: $space, id: id}) USING INDEX SEEK n:Remark(space, id) RETURN n
}
LET withdrawal = head([(n)-[w:WITHDRAWN_IN]->() WHERE w.untilRevision = 2147483647 | w])
LET keys = COLLECT {
  MATCH (n)-[:AMENDS]->*(original)
  UNWIND [(other)-[:KEY_OF]->(original) | other] + [original] AS k
  FILTER k:Key
  RETURN k {.freedIn, .restoredIn, handle: elementId(k)}
}
RETURN id, elementId(n) AS handle, n.revision AS revision, elementId(withdrawal) AS withdrawal,
  withdrawal.revision AS withdrawnIn, keys
