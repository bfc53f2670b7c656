// Of observations.
MATCH (n:Observation) USING INDEX SEEK n:Observation(space, id)
WHERE n.space = $space AND n.id > $after
RETURN n.id AS key, n.id AS id, n {.text, .speaker, .session, .key, .tags, .metadata, .paths} AS texts ORDER BY n.space, n.id
