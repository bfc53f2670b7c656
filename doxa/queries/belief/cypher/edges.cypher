// The edges of one kind to each claim, oldest first.
// include each_claim
MATCH (claim)<-[e:SUPPORTS|REBUTS]-(by)
WHERE e.revision <= revision < e.untilRevision AND (type(e) = 'REBUTS') = $rebuts
RETURN index, [e.id, by.id, e.weight, e.source, e.author, e.reason, e.since, CASE WHEN e.source IS NOT NULL THEN [
  EXISTS { (by)-[w:WITHDRAWN_IN]->() WHERE w.revision <= revision < w.untilRevision },
  head(COLLECT {
    MATCH (by)-[:STATED_BY]->(source)
    RETURN
    // include trust
  })
] END]
ORDER BY e.id LIMIT $most
