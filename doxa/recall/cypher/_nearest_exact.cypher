// By comparing every vector of the space.
CALL (vector) {
  MATCH (p:Passage {model: $model, space: $space})
  USING INDEX SEEK p:Passage(model, space)
  WHERE p.scope IN $scopes
  RETURN p ORDER BY vector.similarity.cosine(p[$property], vector) DESC, p.words
}
