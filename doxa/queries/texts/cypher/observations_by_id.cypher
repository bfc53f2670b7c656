// Observations by id.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})
USING INDEX SEEK o:Observation(space, id)
WHERE o.revision <= $revision
RETURN
// include observation
AS observation
