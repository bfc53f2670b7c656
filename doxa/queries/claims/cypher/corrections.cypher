// The claim that each one corrects, if $replaced, or else is corrected by. The latest first.
// include each_claim
MATCH (claim)-[e:CORRECTS]-(other)
WHERE e.revision <= revision < e.untilRevision AND (startNode(e) = claim) = $replaced
RETURN index AS claimIndex, other.id AS item ORDER BY e.revision DESC
