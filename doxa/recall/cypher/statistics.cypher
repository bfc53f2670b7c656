// The number of recalls, of claims told, of those that were retracted afterwards, and of each kind of feedback.
CALL () {
  MATCH (u:Usage)
  USING INDEX SEEK u:Usage(space, of)
  WHERE u.space = $space AND u.of STARTS WITH 'clm_'
  WITH u, u.of AS id, $revision AS revision
  RETURN count(u) AS told, count(CASE WHEN EXISTS {
    // include queries/version_at
    FILTER c.status = 'DEPRECATED' AND EXISTS { (u)<-[:TOLD]-(r) WHERE r.revision < c.revision }
  } THEN u END) AS corrected
}
CALL () {
  MATCH (o:Feedback)
  USING INDEX SEEK o:Feedback(space, about)
  WHERE o.space = $space AND o.about > '' AND o.revision <= $revision AND NOT
  // include queries/withdrawn
  RETURN count(CASE WHEN o.helpful THEN o END) AS helpful, count(CASE WHEN NOT o.helpful THEN o END) AS unhelpful
}
RETURN COUNT {
  MATCH (r:Recall) USING INDEX SEEK r:Recall(space, id) WHERE r.space = $space AND r.id > '' AND r.revision <= $revision
} AS recalls, told AS claimsTold, corrected AS claimsCorrected, helpful, unhelpful
