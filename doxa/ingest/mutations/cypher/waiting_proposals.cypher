// The changes that consolidation has proposed and that still wait, the most important first.
MATCH (o:Proposal {space: $space})
USING INDEX SEEK o:Proposal(space)
WHERE o.operation = 'CONSOLIDATE' AND o.revision <= $revision AND NOT
// include queries/withdrawn
RETURN o.id AS id ORDER BY o.importance DESC, id LIMIT $limit
