// How many statements each claim has.
// include each_evidenced_claim
RETURN index AS claimIndex,
  COUNT { ()-[e:EVIDENCE_FOR]->(claim) WHERE e.revision <= revision < e.untilRevision } AS item
