// These claims and observations, if they pass the filters.
// include start
UNWIND $ids AS wanted
CALL (wanted) {
  MATCH (t:Claim {space: $space, id: wanted}) USING INDEX SEEK t:Claim(space, id) RETURN t
  UNION ALL
  MATCH (t:Observation {space: $space, id: wanted}) USING INDEX SEEK t:Observation(space, id) RETURN t
}
// include filters
WITH memory,
// include first_passages
AS passages
RETURN collect({memory: memory, passages: passages}) AS candidates
