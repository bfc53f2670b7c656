// The observations that wait for the models and happened last. `unread` is an observation's position in time.
// include unread_{unread}
WITH p ORDER BY p.unread DESC LIMIT $limit
MATCH (p)-[:INDEXES]->(o)
RETURN o.space AS space, o.id AS id, o.session AS session ORDER BY p.unread DESC
