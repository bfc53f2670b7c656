// The first recalls after the one with this id.
MATCH (r:Recall)
USING INDEX SEEK r:Recall(space, id)
WHERE r.space = $space AND r.id > $after
WITH r ORDER BY r.space, r.id LIMIT $first
RETURN
// include recall
