// The standing feedback on the claim or observation `id`: true for each that found it helpful.
COLLECT {
  MATCH (o:Feedback {space: $space, about: id})
  USING INDEX SEEK o:Feedback(space, about)
  WHERE o.revision <= $revision AND NOT
  // include withdrawn
  RETURN o.helpful
}
