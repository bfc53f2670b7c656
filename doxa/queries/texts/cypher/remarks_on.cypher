// The remarks whose ids start with $prefix that cite one of these claims and observations, or are about one. Newest first.
UNWIND $ids AS id
// include memory
MATCH (t)<-[:ABOUT|CITES]-(o)
WHERE o.id STARTS WITH $prefix AND o.revision <= $revision AND ($past OR NOT
// include withdrawn
)
WITH DISTINCT o ORDER BY o.id DESC
WITH o SKIP $skip LIMIT $first
RETURN
// include remark
AS remark
