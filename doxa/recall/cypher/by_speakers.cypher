// The latest observations of these speakers that pass the filters.
// include start
CALL (hop, revision) {
  MATCH (t:Observation)
  USING INDEX SEEK t:Observation(space, speakerKey)
  WHERE t.space = $space AND t.speakerKey IN $speakers
  WITH t, hop, revision ORDER BY t.position DESC
  // include filters
  RETURN t, memory LIMIT $limit
}
WITH memory,
// include first_passages
AS passages
RETURN collect({memory: memory, passages: passages}) AS candidates
