// The passages that the vector index finds nearest, for `search.cypher`.
WITH $vector AS vector
// include nearest_{within}
RETURN collect([elementId(p), p.words]) AS nearest
