// The ids of a source's observations, withdrawn or not.
MATCH (source:Source {space: $space, id: $id})<-[:STATED_BY]-(o)
USING INDEX SEEK source:Source(space, id)
WHERE 'Observation' IN labels(o)
RETURN o.id AS id LIMIT $most
