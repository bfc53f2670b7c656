// The live statements of this claim.
MATCH (claim:Claim {space: $space, id: wanted})<-[:EVIDENCE_FOR {untilRevision: 2147483647}]-(s)
USING INDEX SEEK claim:Claim(space, id)
