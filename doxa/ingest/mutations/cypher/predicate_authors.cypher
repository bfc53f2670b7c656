// Two of the authors whose statements are evidence for the claims of a predicate, or whose commits changed those.
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, predicateKey, position)
WHERE c.space = $space AND c.predicateKey = $key AND c.position > '' AND c.untilRevision = 2147483647
MATCH (:Claim {space: $space, id: c.id})<-[e:EVIDENCE_FOR {untilRevision: 2147483647}]-(s)
UNWIND [s.revision, c.revision] AS revision
MATCH (made:Commit {space: $space, revision: revision})
USING INDEX SEEK made:Commit(space, revision)
RETURN DISTINCT made.author AS author LIMIT 2
