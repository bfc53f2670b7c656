// The proposal with this mark, if a reviewer had rejected it by this revision.
MATCH (o:Remark {space: $space, mark: $mark})-[w:WITHDRAWN_IN]->(decision)
USING INDEX SEEK o:Remark(space, mark)
WHERE w.revision <= $revision < w.untilRevision AND decision.operation = 'REJECT'
RETURN o.id AS id
