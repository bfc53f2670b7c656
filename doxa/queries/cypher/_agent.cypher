// The agent that recorded `said`, a statement or an observation.
head(COLLECT {
  MATCH (made:Commit {space: $space, revision: said.revision})
  USING INDEX SEEK made:Commit(space, revision)
  RETURN coalesce(head([(made)-[:HAS_NOTE]->(note) | note.agent]), made.author)
})
