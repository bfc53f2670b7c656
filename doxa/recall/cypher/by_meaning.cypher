// Of the passages nearest to the question, the first that pass the filters.
// include start
// include nearest_{nearest}
MATCH (p)-[:INDEXES]->(t)
// include filters
WITH p, memory, vector LIMIT $limit
RETURN collect({memory: memory, passages: [
// include passage
]}) AS candidates
