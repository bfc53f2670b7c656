// The texts that a space keeps about its own use: notes with their revisions, kept replies, recalls, proposals with the
// revisions that decided them, imports, the reports of runs, and the summaries and assemblies that those made.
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
}, COLLECT {
  MATCH (n:Run) USING INDEX SEEK n:Run(space, id) WHERE n.space = $space AND n.id > '' AND n.items IS NOT NULL
  RETURN [elementId(n), n.items]
}, COLLECT {
  UNWIND ['sum_', 'asm_'] AS prefix
  MATCH (n:Remark) USING INDEX SEEK n:Remark(space, id) WHERE n.space = $space AND n.id STARTS WITH prefix
  RETURN [elementId(n), n.id, [n.text, n.name, n.quoted, n.entities, n.claims]]
}
