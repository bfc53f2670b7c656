// A page of the texts that callers have given a space, of one kind: the key to page by, an id, and the texts by field.
// include texts_{texts}
LIMIT $limit
