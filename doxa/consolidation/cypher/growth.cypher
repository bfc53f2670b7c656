// How many changes to claims callers have made after $since.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND $since < c.revision <= $revision AND c.operation <> 'CONSOLIDATE'
RETURN sum(size(coalesce(c.changed, []))) AS changes
