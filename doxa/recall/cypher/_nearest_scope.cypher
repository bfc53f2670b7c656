// From the vector index, within one scope.
MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_vector<size> FOR vector WHERE p.model = $model AND p.scope = $scopes[0] LIMIT $reach)
