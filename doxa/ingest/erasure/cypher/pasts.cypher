// For each claim: its handle, its versions, when each of its statements stood behind it, and its conflicts.
UNWIND $ids AS id
MATCH (claim:Claim {space: $space, id: id})
USING INDEX SEEK claim:Claim(space, id)
RETURN id, elementId(claim), COLLECT {
    MATCH ()-[c:CLAIM]->(object) USING INDEX SEEK c:CLAIM(space, id, revision)
    WHERE c.space = $space AND c.id = id AND c.revision > 0
    RETURN [elementId(c), c.revision, c.untilRevision, c.status = 'DEPRECATED',
      c.subject, c.object, c.predicateKey, c.contextKey, object.value]
  },
  COLLECT { MATCH (claim)<-[e:EVIDENCE_FOR]-() RETURN DISTINCT [e.revision, e.untilRevision] },
  [(claim)-[e:CONFLICTS_WITH]-() | [elementId(e), e.revision, e.untilRevision]]
