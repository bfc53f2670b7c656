// Of comments, summaries and assemblies.
MATCH (n:Remark) USING INDEX SEEK n:Remark(space, id)
WHERE n.space = $space AND n.id > $after AND coalesce(n.text, n.name) IS NOT NULL
RETURN n.id AS key, n.id AS id, n {.text, .name} AS texts ORDER BY n.space, n.id
