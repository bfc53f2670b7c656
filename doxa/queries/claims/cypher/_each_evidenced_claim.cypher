// As each_claim, but a retracted claim is read just before it lost its last evidence.
// include each_claim
WITH index, claim, CASE WHEN $claims[index].retracted THEN head(COLLECT {
  MATCH ()-[e:EVIDENCE_FOR]->(claim) WHERE e.untilRevision <= revision
  RETURN max(e.untilRevision) - 1
}) ELSE revision END AS revision
