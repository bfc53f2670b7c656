// The claims that these observations support or rebut, each with one of them.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})-[:SUPPORTS|REBUTS {untilRevision: 2147483647}]->(claim)
USING INDEX SEEK o:Observation(space, id)
RETURN claim.id AS claim, min(id) AS observation
