// Some of the claims at each of these entities that pass the filters, less those already known.
// include start
UNWIND $entities AS here
CALL (here, hop, revision) {
  // include queries/hop
  WITH c.id AS claim, hop, revision
  MATCH (t:Claim {space: $space, id: claim})
  USING INDEX SEEK t:Claim(space, id)
  // include filters
  RETURN t, memory LIMIT $limit
}
FILTER NOT memory.id IN $known
WITH memory,
// include first_passages
AS passages
RETURN collect({memory: memory, passages: passages}) AS candidates
