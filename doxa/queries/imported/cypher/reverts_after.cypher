// Newest first, the commits after the revision $after that undo others.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND $after < c.revision <= $revision AND c.reverts IS NOT NULL
RETURN c.revision AS revision, c.reverts AS reverts ORDER BY revision DESC
