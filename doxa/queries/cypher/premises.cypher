// The claims that a hop follows from any of these entities, also those that have a value.
WITH $hop AS hop
WITH $revision AS revision,
// include with_times
AS hop
UNWIND $entities AS here
// include hop
WITH DISTINCT c
WITH c LIMIT $limit
RETURN
// include version
AS version
