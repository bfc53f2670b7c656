// The id and handle of the source with this folded name.
MATCH (n:Source {space: $space, key: $key})
USING INDEX SEEK n:Source(space, key)
RETURN n.id AS id, elementId(n) AS handle
