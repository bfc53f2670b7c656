// The first of the statements that this retracted claim had last.
MATCH (claim:Claim {space: $space, id: wanted})
USING INDEX SEEK claim:Claim(space, id)
CALL (claim) {
  MATCH (claim)<-[e:EVIDENCE_FOR]-(s)
  WHERE NOT EXISTS { (s)-[later:EVIDENCE_FOR]->() WHERE later.revision > e.revision }
  RETURN s ORDER BY e.untilRevision DESC, s.id LIMIT 1
}
