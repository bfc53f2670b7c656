// A space's commits in order.
MATCH (n:Commit)
USING INDEX SEEK n:Commit(space, revision)
WHERE n.space = $space AND n.revision IS NOT NULL
WITH n ORDER BY n.space, n.revision
RETURN
// include store/timed
AS commit
