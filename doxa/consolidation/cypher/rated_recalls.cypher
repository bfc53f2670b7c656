// The latest recalls that have feedback: each one's question and time, what helped, what did not, and the last revision.
MATCH (o:Remark)
USING INDEX SEEK o:Remark(space, id)
WHERE o.space = $space AND o.id >= 'fbk_' AND o.id < 'fbk_~' AND o.recall IS NOT NULL AND o.revision <= $revision AND NOT
// include queries/withdrawn
WITH o ORDER BY o.space DESC, o.id DESC LIMIT 10 * $first
MATCH (r:Recall {space: $space, id: o.recall})
WITH r, collect(CASE WHEN o.helpful THEN o.about END) AS helpful,
  collect(CASE WHEN NOT o.helpful THEN o.about END) AS unhelpful, max(o.revision) AS revision
RETURN r.query AS query, toString(r.at) AS at, helpful, unhelpful, revision ORDER BY r.id DESC LIMIT $first
