// A page of each claim's versions, up to the snapshot.
// include each_claim
CALL (wanted) {
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = wanted AND c.revision <= $revision
  RETURN c ORDER BY c.space, c.id, c.revision SKIP $skip LIMIT $first
}
RETURN index AS claimIndex,
// include version
AS item
LIMIT $most
