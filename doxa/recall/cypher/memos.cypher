// The ids of the latest named notes or plain texts that are fit to show, newest first.
// include memos_{memos}
// include believable
FILTER coalesce(move.why, '') <> 'archived'
RETURN t.id AS id LIMIT $limit
