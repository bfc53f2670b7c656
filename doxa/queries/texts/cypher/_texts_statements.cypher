// Of statements.
MATCH (n:Statement) USING INDEX SEEK n:Statement(space, id)
WHERE n.space = $space AND n.id > $after
RETURN n.id, n.id AS id, n {.predicate, .value, .context, .key, .copiedFrom} ORDER BY n.space, n.id
