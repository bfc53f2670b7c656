// From the vector index, within one space.
MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_vector<size> FOR vector WHERE p.model = $model AND p.space = $space LIMIT $reach)
