// The number of pairs in dispute of which one side matches a filter, and a page of them. If $undismissed, it leaves
// out those that a reviewer has let stand.
// include start_{start}
MATCH (claim:Claim {space: $space, id: c.id})-[e:CONFLICTS_WITH]-()
USING INDEX SEEK claim:Claim(space, id)
WHERE e.revision <= $revision < e.untilRevision
WITH DISTINCT e
WITH 'cfl_' + substring(startNode(e).id, 4) + substring(endNode(e).id, 4) AS id
FILTER NOT $undismissed OR NOT
// include dismissed
WITH id ORDER BY id
WITH collect(id) AS ids
RETURN size(ids) AS total, ids[$skip..][..$first] AS page
