// Every predicate that a space's statements have used, in its first spelling.
MATCH (n:Predicate)
USING INDEX SEEK n:Predicate(space, key)
WHERE n.space = $space AND n.key > ''
RETURN n.key AS key, n.name AS name
