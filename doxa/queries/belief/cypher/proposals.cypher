// The proposals with these ids that still wait.
UNWIND $ids AS id
MATCH (o:Remark {space: $space, id: id})
USING INDEX SEEK o:Remark(space, id)
WHERE 'Proposal' IN labels(o) AND o.revision <= $revision AND NOT
// include withdrawn
RETURN id, o.operation AS operation, o.arguments AS arguments, o.summary AS summary, o.why AS why,
  o.author AS author, o.claims AS claims, elementId(o) AS handle
