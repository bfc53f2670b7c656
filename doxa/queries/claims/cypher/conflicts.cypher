// A page of each claim's rivals, in the order of their ids.
// include each_claim
CALL (claim, revision) {
  MATCH (claim)-[e:CONFLICTS_WITH]-(rival)
  WHERE e.revision <= revision < e.untilRevision
  RETURN rival.id AS id ORDER BY id SKIP $skip LIMIT $first
}
// include version_at
RETURN index AS claimIndex,
// include version
AS item
LIMIT $most
