// The observations at the front of the language model's queue.
// include for_chat_{for_chat}
WITH p ORDER BY p.forChat DESC LIMIT $limit
MATCH (p)-[:INDEXES]->(o)
RETURN o.space AS space, o.id AS id, o.session AS session ORDER BY p.forChat DESC
