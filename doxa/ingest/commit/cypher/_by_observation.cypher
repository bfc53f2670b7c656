// The statements found in this observation.
MATCH (o:Observation {space: $space, id: wanted})<-[:FOUND_IN]-(s)
USING INDEX SEEK o:Observation(space, id)
