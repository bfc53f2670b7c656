// The observation that a caller's key names.
MATCH (o:Observation {space: $space, key: $key})
USING INDEX SEEK o:Observation(space, key)
WHERE o.revision <= $revision AND NOT
// include withdrawn
WITH o ORDER BY o.revision DESC LIMIT 1
RETURN
// include observation
AS observation
