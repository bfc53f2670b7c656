// Those of these observations that still have this mark, which says that they wait for a model.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})<-[:INDEXES]-(p)
USING INDEX SEEK o:Observation(space, id)
WHERE p[$mark] > ''
RETURN id
