// Every claim that one of these statements has been evidence for, and whether any other statement has.
UNWIND keys($erased) AS id
MATCH (s:Statement {space: $space, id: id})-[:EVIDENCE_FOR]->(claim)
USING INDEX SEEK s:Statement(space, id)
WITH DISTINCT claim
RETURN claim.id AS id, elementId(claim) AS handle,
  EXISTS { (claim)<-[:EVIDENCE_FOR]-(other) WHERE $erased[other.id] IS NULL } AS survives
