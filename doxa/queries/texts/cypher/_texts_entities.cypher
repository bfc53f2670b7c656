// Of entities: every name that they have had.
MATCH (n:Entity) USING INDEX SEEK n:Entity(space, id)
WHERE n.space = $space AND n.id > $after
RETURN n.id AS key, n.id AS id, {name: [n.name] + [(n)<-[:NAMES]-(name) | name.name]} AS texts ORDER BY n.space, n.id
