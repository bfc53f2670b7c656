// The handles of these observations.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})
USING INDEX SEEK o:Observation(space, id)
RETURN id, elementId(o) AS handle
