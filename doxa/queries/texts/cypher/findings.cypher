// What each observation said: each statement's claim, whether it still stands, its stated end and its quote.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})
USING INDEX SEEK o:Observation(space, id)
CALL (o) {
  MATCH (o)<-[:FOUND_IN]-(s)
  WHERE s.revision <= $revision AND NOT EXISTS {
    (s)<-[:AMENDS]-+()-[e:EVIDENCE_FOR]->() WHERE e.revision <= $revision < e.untilRevision
  }
  RETURN s LIMIT $limit
}
LET last = head(COLLECT {
  MATCH (s)-[e:EVIDENCE_FOR]->(c) WHERE e.revision <= $revision
  RETURN {claim: c.id, stands: $revision < e.untilRevision} ORDER BY e.revision DESC
})
FILTER last IS NOT NULL
RETURN id AS observation, last.claim AS claim, last.stands AS stands, s.ending IS NOT NULL AS ending,
  CASE WHEN s.amends IS NULL THEN toString(s.validUntil) END AS statedEnd, s.span AS span
