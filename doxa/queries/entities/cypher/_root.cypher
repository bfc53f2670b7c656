// The entity that `origin` is part of at `revision`: itself, unless it has been merged into another.
CASE WHEN origin.merged IS NULL THEN origin ELSE head(COLLECT {
  MATCH path = (origin)-[m:MERGED_INTO WHERE m.revision <= revision < m.untilRevision]->*(root)
  RETURN root ORDER BY length(path) DESC LIMIT 1
}) END
