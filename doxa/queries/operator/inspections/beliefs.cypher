// What is believed to hold now.
MATCH (s:Entity)-[c:CLAIM {space: $space, believed: true}]->(o)
WHERE c.validFrom <= datetime() < c.validUntil
RETURN s.name AS subject, c.predicate AS predicate, coalesce(o.name, o.value) AS object, c.context AS context,
  CASE WHEN c.shape IS NULL THEN c.validFrom END AS since, c.status AS status
ORDER BY subject, predicate, object
