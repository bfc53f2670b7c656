// One search for candidates: the first $limit that pass the filters, for each of $entities if there are any.
// All the ways to search are one statement, because Neo4j takes seconds to plan the filters on a cold start.
// A memory that is $known has passed them already, so only its id comes back.
WITH $hop AS hop
WITH $revision AS revision, $vector AS vector,
// include queries/with_times
AS hop
UNWIND coalesce($entities, [null]) AS here
CALL (here, hop, revision, vector) {
  // include found
  LET known = t.id IN $known
  // include filters
  RETURN t, p, memory, known LIMIT $limit
}
FILTER here IS NULL OR NOT known
RETURN collect({memory: memory, passages: [p IN CASE
  WHEN p IS NULL THEN COLLECT { MATCH (t)<-[:INDEXES]-(first) RETURN first LIMIT 4 } ELSE [p]
END | p {
  .words, .start, .end, .tellsTime, .asks,
  cosine: CASE WHEN p.model = $model THEN 2 * vector.similarity.cosine(p[$property], vector) - 1 END
}]}) AS candidates
