// The spaces with a run that nobody holds; and those that want one, each with when it last had one and why; and
// those that have had something written that may show two entities to be one, and no commit since $settledSince.
RETURN COLLECT {
  MATCH (r:Run) USING INDEX SEEK r:Run(openIn)
  WHERE r.openIn > '' AND coalesce(r.leaseUntil, 0) <= timestamp()
  RETURN DISTINCT r.openIn
} AS withOpenRun, COLLECT {
  MATCH (s:Space) USING INDEX SEEK s:Space(name)
  WHERE s.name >= '' AND s.hidden IS NULL
  LET seen = coalesce(s.consolidatedTo, 0), last = coalesce(s.consolidatedAt, 0)
  LET due = last < $dailySince AND coalesce(s.consolidateAgainAt, 0) <= $now
  FILTER s.closedIn > seen OR ($quietSince IS NOT NULL AND (s.revision > seen OR due) AND EXISTS {
    MATCH (c:Commit {space: s.name, revision: s.revision}) USING INDEX SEEK c:Commit(space, revision)
    WHERE c.recordedAt < datetime($quietSince)
  })
  RETURN {space: s.name, consolidatedAt: last, sessionClosed: coalesce(s.closedIn > seen, false)}
} AS needingRun, COLLECT {
  MATCH (s:Space) USING INDEX SEEK s:Space(name)
  WHERE s.name >= '' AND s.hidden IS NULL AND s.identitiesDue AND $settledSince IS NOT NULL
  MATCH (c:Commit {space: s.name, revision: s.revision}) USING INDEX SEEK c:Commit(space, revision)
  WHERE c.recordedAt < datetime($settledSince) OR coalesce(s.identitiesAt, 0) < $overdueSince
  RETURN s.name
} AS identitiesDue
