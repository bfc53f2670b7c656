// The entities that no believed claim mentions.
MATCH (e:Entity {space: $space})
WHERE e.id IS NOT NULL AND NOT EXISTS { (e)-[:CLAIM {believed: true}]-() }
RETURN e.name AS entity, e.id AS id
ORDER BY entity
