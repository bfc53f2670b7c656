// What the commitments to the space's nodes of one kind cover, and whether each stood, or was in quarantine, at a revision.
// include all_{way}
LET evidence = [(n)-[e:EVIDENCE_FOR]->() WHERE e.revision <= $revision < e.untilRevision | e.hold IS NOT NULL]
LET item =
// include store/sealed
RETURN item.properties AS properties, item.ties AS ties, CASE WHEN n:Statement THEN size(evidence) = 1
  ELSE NOT EXISTS { (n)-[w:WITHDRAWN_IN]->() WHERE w.revision <= $revision < w.untilRevision } END AS standing,
  true IN evidence AS held
