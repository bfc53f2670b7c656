// The statements found in this observation.
MATCH (o:Observation {space: $space, id: wanted})<-[:FOUND_IN]-(s)
USING INDEX o:Observation(space, id)
