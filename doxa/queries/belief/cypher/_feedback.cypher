// The standing feedback on `id` and on the claims that have joined it: true for each that found it helpful.
COLLECT {
  UNWIND
  // include with_joined
  AS about
  MATCH (o:Feedback {space: $space, about: about})
  USING INDEX SEEK o:Feedback(space, about)
  WHERE o.revision <= $revision AND NOT
  // include withdrawn
  RETURN o.helpful
}
