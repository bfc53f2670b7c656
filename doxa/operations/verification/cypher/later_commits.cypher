// The latest commit after a revision, and whether any of those changed or erased what was stored before.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND c.revision > $revision
RETURN max(c.revision) AS latest, count(c.unsealed) > 0 AS rewrote
