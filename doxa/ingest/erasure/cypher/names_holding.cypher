// Every name that an entity has had, and that holds one of these folded names.
MATCH (n:Name)
USING INDEX SEEK n:Name(space, key)
WHERE n.space = $space AND n.key > '' AND any(name IN $names WHERE n.key CONTAINS name)
RETURN DISTINCT n.name AS name
