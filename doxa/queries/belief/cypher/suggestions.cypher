// What consolidation has put up for review unbidden: those that wait, each with its importance, and how many were
// decided within the last $turns observations or claims, whichever is the shorter time.
CALL () {
  MATCH (o:Proposal {space: $space})
  USING INDEX SEEK o:Proposal(space)
  WHERE o.revision <= $revision AND o.importance IS NOT NULL
  LET decision = head([(o)-[w:WITHDRAWN_IN]->(c) WHERE w.revision <= $revision < w.untilRevision | c])
  RETURN collect(CASE WHEN decision IS NULL THEN o {.id, .importance} END) AS waiting,
    collect(CASE WHEN decision.operation IN ['ACCEPT', 'REJECT'] THEN decision.revision END) AS decisions
}
CALL (waiting, decisions) {
  FILTER waiting <> [] AND decisions <> []
  CALL () {
    MATCH (t:Observation) USING INDEX SEEK t:Observation(space, id)
    WHERE t.space = $space AND t.id > '' AND t.revision <= $revision
    RETURN t.revision AS since ORDER BY t.space DESC, t.id DESC SKIP $turns LIMIT 1
    UNION ALL
    MATCH (t:Claim) USING INDEX SEEK t:Claim(space, id)
    WHERE t.space = $space AND t.id > '' AND t.revision <= $revision
    RETURN t.revision AS since ORDER BY t.space DESC, t.id DESC SKIP $turns LIMIT 1
  }
  RETURN coalesce(max(since), 0) AS since
}
RETURN waiting, size([each IN decisions WHERE each > since]) AS decided
