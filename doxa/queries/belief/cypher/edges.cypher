// The edges of one kind to each claim, oldest first. An edge has a source only if it comes from an observation.
// include each_claim
MATCH (claim)<-[e:SUPPORTS|REBUTS]-(by)
WHERE e.revision <= revision < e.untilRevision AND (type(e) = 'REBUTS') = $rebuts
RETURN index AS claimIndex, e {
  .id, .weight, .source, .author, .reason, .since,
  by: by.id,
  observation: CASE WHEN e.source IS NOT NULL THEN {
    withdrawn: EXISTS { (by)-[w:WITHDRAWN_IN]->() WHERE w.revision <= revision < w.untilRevision },
    trust: head(COLLECT {
      MATCH (by)-[:STATED_BY]->(source)
      RETURN
      // include trust
    })
  } END
} AS item
ORDER BY e.id LIMIT $most
