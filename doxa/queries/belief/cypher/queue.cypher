// What waits for a reviewer, apart from conflicts: proposals, then quarantined claims and observations, then rebutted ones,
// and last those that a model is unsure of.
// Gives their number and a page of them, each as its kind and id. Ids sort by age. It also gives the position of $item.
// Of proposals, the suggestions come last, the most important first, and those in $deferred are left out.
CALL () {
  FILTER 'CHANGE' IN $kinds
  MATCH (o:Proposal {space: $space})
  USING INDEX SEEK o:Proposal(space)
  WHERE o.revision <= $revision AND NOT o.id IN $deferred AND NOT
  // include withdrawn
  RETURN 'CHANGE' AS kind, o.id AS id, o.importance AS importance
  UNION ALL
  FILTER 'QUARANTINE' IN $kinds OR 'UNSURE' IN $kinds
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, listed, position)
  WHERE c.space = $space AND c.listed = 'QUARANTINED' AND c.position > '' AND c.revision <= $revision < c.untilRevision
  LET kind = CASE WHEN EXISTS {
    MATCH (t:Claim {space: $space, id: c.id})<-[e:EVIDENCE_FOR]-()
    USING INDEX SEEK t:Claim(space, id)
    WHERE e.revision <= $revision < e.untilRevision AND coalesce(e.hold, '') <> 'UNSURE'
  } THEN 'QUARANTINE' ELSE 'UNSURE' END
  FILTER kind IN $kinds
  RETURN kind, c.id AS id, null AS importance
  UNION ALL
  FILTER 'QUARANTINE' IN $kinds
  MATCH (o:Remark)-[:FLAGS]->(said)
  USING INDEX SEEK o:Remark(space, id)
  WHERE o.space = $space AND o.id STARTS WITH 'flg_' AND o.hostile AND o.about STARTS WITH 'obs_'
    AND o.revision <= $revision AND NOT
  // include withdrawn
  WITH o.id AS id, said AS o
  FILTER NOT
  // include withdrawn
  RETURN 'QUARANTINE' AS kind, id, null AS importance
  UNION ALL
  FILTER 'REBUTTAL' IN $kinds
  MATCH (once:Belief {space: $space, rebutted: true})
  USING INDEX SEEK once:Belief(space, rebutted)
  WITH DISTINCT once.claim AS id, $revision AS revision
  LET belief =
  // include belief
  FILTER belief.rebutted
  // include version_at
  FILTER c.status IN ['DISPUTED', 'CANONICAL']
  RETURN 'REBUTTAL' AS kind, id, null AS importance
}
WITH kind, id ORDER BY kind, importance DESC, id
WITH collect({kind: kind, id: id}) AS items,
  collect(CASE kind WHEN 'REBUTTAL' THEN 'rbt_' + substring(id, 4) ELSE id END) AS itemIds
RETURN size(items) AS total, items[$skip..][..$first] AS page,
  [at IN range(0, size(items) - 1) WHERE itemIds[at] = $item][0] AS position
