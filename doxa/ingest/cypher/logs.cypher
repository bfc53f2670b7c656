// The texts that a space keeps about its own use: notes, each with whether its commit concerned one of the ids in
// $erased; kept replies; recalls; proposals; and imports.
RETURN COLLECT {
  MATCH (c)-[:HAS_NOTE]->(n:Note {space: $space}) USING INDEX SEEK n:Note(space)
  RETURN [elementId(n), n.reason, n.warnings, any(ids IN [c.claims, c.observations, c.admitted, c.withdrawn, c.entities]
    WHERE any(id IN coalesce(ids, []) WHERE $erased[id] IS NOT NULL))]
}, COLLECT {
  MATCH (n:Reply {space: $space}) USING INDEX SEEK n:Reply(space) WHERE n.answer IS NOT NULL
  RETURN [elementId(n), n.answer]
}, COLLECT {
  MATCH (n:Recall) USING INDEX SEEK n:Recall(space, id) WHERE n.space = $space AND n.id > ''
  RETURN [elementId(n), n.query]
}, COLLECT {
  MATCH (n:Proposal {space: $space}) USING INDEX SEEK n:Proposal(space)
  RETURN [elementId(n), n.id, n.arguments, n.summary, n.claims]
}, COLLECT {
  MATCH (n:Import {space: $space}) USING INDEX SEEK n:Import(space)
  RETURN [elementId(n), n.id, n.name]
}
