// The statement with this id.
MATCH (s:Statement {space: $space, id: wanted})
USING INDEX SEEK s:Statement(space, id)
