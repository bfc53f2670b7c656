// The entities with the most believed claims.
MATCH (e:Entity {space: $space})-[c:CLAIM {believed: true}]-()
WHERE e.id IS NOT NULL
RETURN e.name AS entity, count(DISTINCT c) AS claims
ORDER BY claims DESC, entity
LIMIT 25
