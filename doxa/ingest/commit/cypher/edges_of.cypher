// These claims and, if $onward, all that they support or rebut, however indirectly; each with the edges to and from it.
CALL () {
  UNWIND $ids AS id
  MATCH (start:Claim {space: $space, id: id})
  USING INDEX SEEK start:Claim(space, id)
  CALL (start) {
    RETURN start AS claim
    UNION ALL
    FILTER $onward
    MATCH (start)-[:SUPPORTS|REBUTS* {untilRevision: 2147483647}]->(claim)
    RETURN DISTINCT claim
  }
  RETURN DISTINCT claim
}
WITH claim LIMIT $most
RETURN
// include claim
AS fields, COLLECT {
  MATCH (claim)-[e:SUPPORTS|REBUTS {untilRevision: 2147483647}]-()
  RETURN
  // include edge
} AS edges
