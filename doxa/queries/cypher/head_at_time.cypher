// The latest commit recorded by a time.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, recordedAt)
WHERE c.space = $space AND c.recordedAt <= datetime($time)
WITH c ORDER BY c.space DESC, c.recordedAt DESC LIMIT 1
// include head
