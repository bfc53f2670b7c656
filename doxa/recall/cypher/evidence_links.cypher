// Pairs of a claim and an observation that is evidence for it, a few for each of these ids.
UNWIND $ids AS id
CALL (id) {
  MATCH (c:Claim {space: $space, id: id})<-[e:EVIDENCE_FOR]-()-[:FOUND_IN]->(o)
  USING INDEX SEEK c:Claim(space, id)
  WHERE e.revision <= $revision < e.untilRevision
  RETURN c, o LIMIT $limit
  UNION ALL
  MATCH (o:Observation {space: $space, id: id})<-[:FOUND_IN]-()-[e:EVIDENCE_FOR]->(c)
  USING INDEX SEEK o:Observation(space, id)
  WHERE e.revision <= $revision < e.untilRevision
  RETURN c, o LIMIT $limit
}
RETURN DISTINCT c.id AS claim, o.id AS observation
