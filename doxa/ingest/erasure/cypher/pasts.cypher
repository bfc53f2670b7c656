// For each claim: its handle, its versions, when each of its statements stood behind it, and its conflicts.
UNWIND $ids AS id
MATCH (claim:Claim {space: $space, id: id})
USING INDEX SEEK claim:Claim(space, id)
RETURN id, elementId(claim) AS handle, COLLECT {
    MATCH ()-[c:CLAIM]->(object) USING INDEX SEEK c:CLAIM(space, id, revision)
    WHERE c.space = $space AND c.id = id AND c.revision > 0
    RETURN c {.revision, .untilRevision, .subject, .object, .predicateKey, .contextKey, value: object.value,
      handle: elementId(c), retracted: c.status = 'DEPRECATED'}
  } AS versions,
  COLLECT { MATCH (claim)<-[e:EVIDENCE_FOR]-() RETURN DISTINCT e {.revision, .untilRevision} } AS evidence,
  [(claim)-[e:CONFLICTS_WITH]-() | e {.revision, .untilRevision, handle: elementId(e)}] AS conflicts
