// Why each of these statements was last in quarantine.
UNWIND $ids AS id
MATCH (s:Statement {space: $space, id: id})
USING INDEX SEEK s:Statement(space, id)
RETURN id, head(COLLECT {
  MATCH (s)-[e:EVIDENCE_FOR]->() WHERE e.hold IS NOT NULL RETURN e.hold ORDER BY e.revision DESC
}) AS hold
