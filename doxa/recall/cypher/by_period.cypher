// The latest observations between two positions that pass the filters.
// include start
CALL (hop, revision) {
  MATCH (t:Observation)
  USING INDEX SEEK t:Observation(space, position)
  WHERE t.space = $space AND $from <= t.position < $until
  WITH t, hop, revision ORDER BY t.space DESC, t.position DESC
  // include filters
  RETURN t, memory LIMIT $limit
}
WITH memory,
// include first_passages
AS passages
RETURN collect({memory: memory, passages: passages}) AS candidates
