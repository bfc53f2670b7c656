// One page of the log, newest first.
MATCH (c:Commit)
USING INDEX c:Commit(space, revision)
WHERE c.space = $space AND c.revision <= $last
WITH c ORDER BY c.space DESC, c.revision DESC LIMIT $first
LET note = head([(c)-[:HAS_NOTE]->(n) | n])
RETURN c.revision, toString(c.recordedAt), c.operation, c.author, note.reason, note.warnings, c.claims,
  c.observations, size(coalesce(c.changed, [])), c.import, c.reverts
