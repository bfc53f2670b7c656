// For each of these: how many questions other than this one have recalled it, the feedback on it, and its last recall.
LET asked = COLLECT { MATCH (:Question {space: $space, hash: $hash})-[:FOUND]->(u) RETURN u.of }
UNWIND $ids AS id
LET u = head(COLLECT { MATCH (found:Usage {space: $space, of: id}) RETURN found })
LET feedback =
// include queries/feedback
FILTER u IS NOT NULL OR feedback <> []
RETURN id, coalesce(u.questions, 0) - CASE WHEN id IN asked THEN 1 ELSE 0 END AS questions, feedback,
  toString(u.lastRecalledAt) AS lastRecalledAt
