// A page of the recalls that gave this claim or observation, or a claim that has since joined it. Newest first.
WITH $id AS id
UNWIND
// include queries/with_joined
AS hit
MATCH (:Usage {space: $space, of: hit})<-[:TOLD]-(r)
WHERE r.revision <= $revision
WITH DISTINCT r ORDER BY r.id DESC
WITH r SKIP $skip LIMIT $first
RETURN
// include recall
