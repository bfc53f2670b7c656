// One page of the log, newest first.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND c.revision <= $last
WITH c ORDER BY c.space DESC, c.revision DESC LIMIT $first
// include commit
