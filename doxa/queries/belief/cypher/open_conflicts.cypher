// The number of pairs in dispute of which one side matches a filter, a page of them, and the position of $item.
// Unless $dismissed is null, only those that a reviewer has let stand, or only the others.
// include start_{start}
MATCH (claim:Claim {space: $space, id: c.id})-[e:CONFLICTS_WITH]-()
USING INDEX SEEK claim:Claim(space, id)
WHERE e.revision <= $revision < e.untilRevision
WITH DISTINCT e
WITH 'cfl_' + substring(startNode(e).id, 4) + substring(endNode(e).id, 4) AS id
FILTER $dismissed IS NULL OR $dismissed =
// include dismissed
WITH id ORDER BY id
WITH collect(id) AS ids
RETURN size(ids) AS total, ids[$skip..][..$first] AS page, [at IN range(0, size(ids) - 1) WHERE ids[at] = $item][0] AS position
