// The live claims that these sources state, or that their observations support or rebut.
// Those with a stored belief come first.
UNWIND $ids AS id
MATCH (source:Source {space: $space, id: id})<-[:STATED_BY]-()-[:EVIDENCE_FOR|SUPPORTS|REBUTS {untilRevision: 2147483647}]->(claim)
USING INDEX SEEK source:Source(space, id)
WHERE claim.digest IS NOT NULL
WITH claim, min(id) AS source
RETURN claim.id AS id, source, claim.belief IS NOT NULL AS weighed ORDER BY weighed DESC LIMIT $most
