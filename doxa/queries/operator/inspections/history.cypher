// Every version of every claim about one entity, in the order in which they were recorded.
MATCH (e:Entity {space: $space})
WHERE e.id = $entity OR toLower(e.name) = toLower(normalize(trim(toString($entity))))
MATCH (e)-[c:CLAIM]-()
WITH DISTINCT c, startNode(c) AS s, endNode(c) AS o
RETURN c.revision AS revision, s.name AS subject, c.predicate AS predicate, coalesce(o.name, o.value) AS object,
  CASE WHEN c.shape IS NULL THEN c.validFrom END AS validFrom,
  CASE WHEN c.validUntil.year < 9999 THEN c.validUntil END AS validUntil, c.status AS status, c.believed AS believed
ORDER BY revision, c.id
