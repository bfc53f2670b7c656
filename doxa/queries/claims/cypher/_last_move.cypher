// The move that stands last on the claim or observation `t`, unless a statement has been added to it since it sank.
head(COLLECT {
  MATCH (t)<-[:ABOUT]-(o:Move)
  WHERE o.revision <= $revision AND NOT
  // include withdrawn
  WITH o, t ORDER BY o.id DESC LIMIT 1
  FILTER o.tier = 'HOT' OR NOT EXISTS { (t)<-[e:EVIDENCE_FOR]-() WHERE o.revision < e.revision <= $revision }
  RETURN o
})
