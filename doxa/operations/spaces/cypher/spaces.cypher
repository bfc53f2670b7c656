// A page of the spaces, or of those among $names, each with its latest commit.
MATCH (s:Space)
USING INDEX SEEK s:Space(name)
WHERE s.name >= '' AND ($names IS NULL OR s.name IN $names)
LET c = head(COLLECT {
  MATCH (c:Commit {space: s.name, revision: s.revision}) USING INDEX SEEK c:Commit(space, revision) RETURN c
})
FILTER s.revision > 0 OR s.hidden IS NOT NULL
RETURN s.name AS name, s.revision AS revision, toString(c.recordedAt) AS recordedAt, c.hash AS hash,
  s.hidden AS unfinished, coalesce(s.incarnation, '') AS incarnation
ORDER BY s.name SKIP $skip LIMIT $first
