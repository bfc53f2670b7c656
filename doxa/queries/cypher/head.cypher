// The latest commit up to a revision. Commits never change, so its fields cannot be read half updated.
// Here and elsewhere, ORDER BY names the whole key of the index: else Neo4j reads the range and sorts it.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND c.revision <= $revision
WITH c ORDER BY c.space DESC, c.revision DESC LIMIT 1
// include head
