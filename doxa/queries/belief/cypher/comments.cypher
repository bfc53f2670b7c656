// A page of the comments on each claim and on those that have joined it, oldest first.
// include each_claim
CALL (claim, revision) {
  MATCH (claim)<-[j:JOINED WHERE j.revision <= revision < j.untilRevision]-*()<-[:ABOUT]-(o:Comment)
  WHERE o.revision <= revision
    AND NOT EXISTS { (o)-[w:WITHDRAWN_IN]->() WHERE w.revision <= revision < w.untilRevision }
  RETURN o ORDER BY o.id SKIP $skip LIMIT $first
}
RETURN index AS claimIndex, o {.id, .text, .author, .revision, recordedAt: toString(o.recordedAt)} AS item
LIMIT $most
