// The proposals with these ids that still wait.
UNWIND $ids AS id
MATCH (o:Remark {space: $space, id: id})
USING INDEX SEEK o:Remark(space, id)
WHERE 'Proposal' IN labels(o) AND o.revision <= $revision AND NOT
// include withdrawn
RETURN o.id, o.operation, o.arguments, o.summary, o.why, o.author, o.claims, elementId(o)
