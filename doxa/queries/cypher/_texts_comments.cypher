// Of comments.
MATCH (n:Remark) USING INDEX SEEK n:Remark(space, id)
WHERE n.space = $space AND n.id > $after AND n.text IS NOT NULL
RETURN n.id, n.id AS id, n {.text} ORDER BY n.space, n.id
