// Whether `o` is a proposal that a run took out of the queue, since it no longer applied. Nobody has decided it.
(o:Proposal AND EXISTS {
  MATCH (o)-[w:WITHDRAWN_IN]->(c) WHERE w.revision <= $revision < w.untilRevision AND c.operation = 'CONSOLIDATE'
})
