// The latest commit up to a revision. Commits never change, so its fields cannot be read half updated.
MATCH (c:Commit)
USING INDEX c:Commit(space, revision)
WHERE c.space = $space AND c.revision <= $revision
WITH c ORDER BY c.revision DESC LIMIT 1
RETURN c.revision, toString(c.recordedAt), c.ontology
