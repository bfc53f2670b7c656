// For each of these: how many questions other than this one have recalled it, and the feedback on it.
LET asked = COLLECT { MATCH (:Question {space: $space, hash: $hash})-[:FOUND]->(u) RETURN u.of }
UNWIND $ids AS id
LET questions = head(COLLECT { MATCH (u:Usage {space: $space, of: id}) RETURN u.questions })
LET feedback =
// include queries/feedback
FILTER questions IS NOT NULL OR feedback <> []
RETURN id, coalesce(questions, 0) - CASE WHEN id IN asked THEN 1 ELSE 0 END, feedback
