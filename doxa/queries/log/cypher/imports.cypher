// A page of the imports, newest first, or the one with this id; each with its commits.
MATCH (i:Import {space: $space})
USING INDEX SEEK i:Import(space)
WHERE i.revision <= $revision AND ($id IS NULL OR i.id = $id)
WITH i ORDER BY i.revision DESC SKIP $skip LIMIT $first
LET commits = COLLECT {
  MATCH (c:Commit {space: $space, import: i.id})
  USING INDEX SEEK c:Commit(space, import)
  WHERE c.revision <= $revision
  RETURN c ORDER BY c.revision
}
RETURN i.id AS id, i.name AS name, toString(i.observedAt) AS observedAt, i.finishedIn <= $revision AS finished,
  i.finishedIn > $revision OR EXISTS {
    MATCH (last:Commit {space: $space, revision: i.finishedIn})
    USING INDEX SEEK last:Commit(space, revision)
    WHERE last.reverts IS NOT NULL
  } AS incomplete,
  CASE WHEN i.finishedIn <= $revision THEN i.refusedCount END AS refusedCount,
  [c IN commits | c.revision] AS revisions, COLLECT { UNWIND commits AS c RETURN DISTINCT c.author } AS authors
