// The entities that no believed claim mentions.
MATCH (e:Entity {space: $space})
WHERE e.id IS NOT NULL AND NOT EXISTS { (e)-[:CLAIM {believed: true}]-() }
  AND NOT EXISTS { (e)-[:MERGED_INTO {untilRevision: 2147483647}]->() }
RETURN e.name AS entity, e.id AS id
ORDER BY entity
