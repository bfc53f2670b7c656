// A page of the remarks whose ids start with $prefix, newest first.
MATCH (o:Remark)
USING INDEX SEEK o:Remark(space, id)
WHERE o.space = $space AND o.id >= $prefix AND o.id < $prefix + '~' AND o.revision <= $revision
  AND ($what IS NULL OR o.what = $what) AND ($past OR NOT
// include withdrawn
)
WITH o ORDER BY o.space DESC, o.id DESC SKIP $skip LIMIT $first
RETURN
// include remark
AS remark
