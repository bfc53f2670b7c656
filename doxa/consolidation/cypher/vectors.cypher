// For each of these observations: the vector of its first passage, if that is of this model.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})
USING INDEX SEEK o:Observation(space, id)
RETURN id, head([(o)<-[:INDEXES]-(p) WHERE p.start = 0 AND p.model = $model | p[$property]]) AS vector
