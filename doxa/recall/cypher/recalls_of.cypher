// A page of the recalls that gave this claim or observation, or a claim that has since joined it. Newest first.
UNWIND [$id] + COLLECT {
  MATCH (c:Claim {space: $space, id: $id})<-[j:JOINED WHERE j.revision <= $revision < j.untilRevision]-+(younger)
  USING INDEX SEEK c:Claim(space, id)
  RETURN younger.id
} AS id
MATCH (:Usage {space: $space, of: id})<-[:TOLD]-(r)
WHERE r.revision <= $revision
WITH DISTINCT r ORDER BY r.id DESC
WITH r SKIP $skip LIMIT $first
RETURN
// include recall
