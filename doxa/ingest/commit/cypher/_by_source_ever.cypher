// The statements of the source with this id, live or not.
MATCH (source:Source {space: $space, id: wanted})<-[:STATED_BY]-(s)
USING INDEX SEEK source:Source(space, id)
