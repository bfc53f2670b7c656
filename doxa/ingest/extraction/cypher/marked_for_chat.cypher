// Those of these observations that were stored for the language model, and those of these claims that one has given.
UNWIND $ids AS id
CALL (id) {
  MATCH (o:Observation {space: $space, id: id}) USING INDEX SEEK o:Observation(space, id) RETURN o
  UNION
  MATCH (c:Claim {space: $space, id: id})<-[e:EVIDENCE_FOR]-()-[:FOUND_IN]->(o)
  USING INDEX SEEK c:Claim(space, id)
  WHERE e.revision <= $revision < e.untilRevision AND e.hold IS NULL
  RETURN o
}
FILTER EXISTS { (o)<-[:INDEXES]-(p) WHERE p.forChat IS NOT NULL }
RETURN DISTINCT id
