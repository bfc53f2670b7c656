// The texts that a space keeps about its own use: notes with their revisions, kept replies, recalls, proposals with the
// revisions that decided them, and imports.
RETURN COLLECT {
  MATCH (c)-[:HAS_NOTE]->(n:Note {space: $space}) USING INDEX SEEK n:Note(space)
  RETURN [elementId(n), n.reason, n.warnings, c.revision, n.agent]
}, COLLECT {
  MATCH (n:Reply {space: $space}) USING INDEX SEEK n:Reply(space) WHERE n.answer IS NOT NULL
  RETURN [elementId(n), n.answer]
}, COLLECT {
  MATCH (n:Recall) USING INDEX SEEK n:Recall(space, id) WHERE n.space = $space AND n.id > ''
  RETURN [elementId(n), n.query]
}, COLLECT {
  MATCH (n:Proposal {space: $space}) USING INDEX SEEK n:Proposal(space)
  RETURN [elementId(n), n.id, n.arguments, n.summary, n.claims, [n.revision] + [(n)-[w:WITHDRAWN_IN]->() | w.revision]]
}, COLLECT {
  MATCH (n:Import {space: $space}) USING INDEX SEEK n:Import(space)
  RETURN [elementId(n), n.id, n.name]
}
