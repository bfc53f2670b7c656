// Of sources.
MATCH (n:Source) USING INDEX SEEK n:Source(space, id)
WHERE n.space = $space AND n.id > $after
RETURN n.id AS key, n.id AS id, n {.name} AS texts ORDER BY n.space, n.id
