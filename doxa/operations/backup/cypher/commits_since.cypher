// The space's commits after that revision.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND c.revision > $revision
RETURN c.hash AS hash, c.operation AS operation
