// The name of the source with this id.
MATCH (n:Source {space: $space, id: $id})
USING INDEX SEEK n:Source(space, id)
RETURN n.name AS name
