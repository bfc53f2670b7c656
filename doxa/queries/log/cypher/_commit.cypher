// Gives the fields of the commit `c`, in the order that commits._commit reads them.
LET note = head([(c)-[:HAS_NOTE]->(n) | n])
RETURN [c.revision, toString(c.recordedAt), c.operation, c.author, note.reason, note.warnings, c.claims,
  c.observations, size(coalesce(c.changed, [])), c.import, c.reverts, c.made, c.hash, c.erasedCounts, note.agent]
