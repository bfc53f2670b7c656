// How many rivals overlap each claim.
// include each_claim
RETURN index AS claimIndex,
  COUNT { (claim)-[e:CONFLICTS_WITH]-() WHERE e.revision <= revision < e.untilRevision } AS item
