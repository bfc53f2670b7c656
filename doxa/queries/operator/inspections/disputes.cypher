// The pairs of rival claims that overlap.
MATCH (s:Entity)-[c:CLAIM {space: $space, believed: true, status: 'DISPUTED'}]->(o)
MATCH (:Claim {space: $space, id: c.id})-[:CONFLICTS_WITH {untilRevision: 2147483647}]->(rival:Claim)
MATCH (rs:Entity)-[r:CLAIM {space: $space, id: rival.id, revision: rival.revision}]->(ro)
RETURN s.name AS subject, c.predicate AS predicate, coalesce(o.name, o.value) AS object,
  rs.name AS rivalSubject, r.predicate AS rivalPredicate, coalesce(ro.name, ro.value) AS rivalObject,
  CASE WHEN c.shape IS NOT NULL AND r.shape IS NOT NULL THEN null
    WHEN c.validFrom > r.validFrom THEN c.validFrom ELSE r.validFrom END AS since
ORDER BY subject, predicate, object, rivalObject
