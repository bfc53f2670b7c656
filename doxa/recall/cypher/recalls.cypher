// A page of the log, newest first. An id starts with its time.
MATCH (r:Recall)
USING INDEX SEEK r:Recall(space, id)
WHERE r.space = $space AND r.id > '' AND r.revision <= $revision
WITH r ORDER BY r.space DESC, r.id DESC SKIP $skip LIMIT $first
RETURN
// include recall
