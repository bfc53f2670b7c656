// What the commitments to the space's nodes of one kind cover, and whether each stood, or was in quarantine, at a revision.
// include all_{way}
LET evidence = [(n)-[e:EVIDENCE_FOR]->() WHERE e.revision <= $revision < e.untilRevision | e.hold IS NOT NULL]
RETURN
// include store/sealed
AS item, CASE WHEN n:Statement THEN size(evidence) = 1
  ELSE NOT EXISTS { (n)-[w:WITHDRAWN_IN]->() WHERE w.revision <= $revision < w.untilRevision } END, true IN evidence
