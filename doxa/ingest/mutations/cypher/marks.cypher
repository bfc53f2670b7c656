// Those of these marks that a remark has, also one that was rejected or reverted, but no proposal that has lapsed.
UNWIND $marks AS mark
MATCH (o:Remark {space: $space, mark: mark})
USING INDEX SEEK o:Remark(space, mark)
WHERE NOT (o:Proposal AND EXISTS {
  MATCH (o)-[w:WITHDRAWN_IN]->(c) WHERE w.revision <= $revision < w.untilRevision AND c.operation = 'CONSOLIDATE'
})
RETURN DISTINCT mark
