// The statements that this claim holds, or was the last to hold.
MATCH (claim:Claim {space: $space, id: wanted})<-[:JOINED {untilRevision: 2147483647}]-*()<-[e:EVIDENCE_FOR]-(s)
USING INDEX SEEK claim:Claim(space, id)
WHERE NOT EXISTS { (s)-[later:EVIDENCE_FOR]->() WHERE later.revision > e.revision }
