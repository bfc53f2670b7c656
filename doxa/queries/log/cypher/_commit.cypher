// Returns the commit `c`, with its note.
LET note = head([(c)-[:HAS_NOTE]->(n) | n])
RETURN c {
  .revision, .operation, .author, .claims, .observations, .import, .reverts, .made, .hash, .erasedCounts,
  recordedAt: toString(c.recordedAt),
  changedCount: size(coalesce(c.changed, [])),
  reason: note.reason,
  warnings: note.warnings,
  agent: note.agent
} AS commit
