// A page of the spaces, or of those among $names, each with its latest commit.
MATCH (s:Space)
USING INDEX SEEK s:Space(name)
WHERE s.name >= '' AND ($names IS NULL OR s.name IN $names)
LET c = head(COLLECT {
  MATCH (c:Commit {space: s.name, revision: s.revision}) USING INDEX SEEK c:Commit(space, revision) RETURN c
})
FILTER s.revision > 0 OR s.hidden IS NOT NULL
RETURN s.name, s.revision, toString(c.recordedAt), c.hash, s.hidden, coalesce(s.incarnation, '')
ORDER BY s.name SKIP $skip LIMIT $first
