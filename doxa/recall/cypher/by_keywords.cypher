// The best matches for a Lucene query that pass the filters. It reads on until it has enough.
// include start
CALL db.index.fulltext.queryNodes('passage_words', $query) YIELD node AS p
MATCH (p)-[:INDEXES]->(t)
// include filters
WITH p, memory, vector LIMIT $limit
RETURN collect({memory: memory, passages: [
// include passage
]}) AS candidates
