// The names and aliases of a space, and in the same order the entities that they mean.
// Keys, which start with $keys, are left out.
MATCH (n:Name)-[:NAMES]->(origin)
USING INDEX SEEK n:Name(space, key)
WHERE n.space = $space AND n.key > '' AND NOT n.key STARTS WITH $keys AND n.revision <= $revision < n.untilRevision
WITH n, origin, $revision AS revision LIMIT $most
LET entity =
// include root
RETURN collect(entity.id) AS entities, collect(n.name) AS names
