// The proposals of consolidation that are about one of these claims, and that wait or were accepted. The newest first.
MATCH (o:Proposal {space: $space})
USING INDEX SEEK o:Proposal(space)
WHERE o.revision <= $revision AND o.mark IS NOT NULL AND o.claims[0] IN $claims AND NOT EXISTS {
  (o)-[w:WITHDRAWN_IN]->(decision) WHERE w.revision <= $revision < w.untilRevision AND decision.operation <> 'ACCEPT'
}
RETURN o.arguments AS arguments ORDER BY o.id DESC
