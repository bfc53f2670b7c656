// A page of the runs whose ids start with $prefix, newest first.
MATCH (r:Run)
USING INDEX SEEK r:Run(space, id)
WHERE r.space = $space AND r.id >= $prefix AND r.id < $prefix + '~'
WITH r ORDER BY r.space DESC, r.id DESC SKIP $skip LIMIT $first
RETURN
// include run
