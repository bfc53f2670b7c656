// The believed claims that have a rival or more than one source: each one's number, rivals and statements.
MATCH ()-[c:CLAIM]->(object)
USING INDEX SEEK c:CLAIM(space, position)
WHERE c.space = $space AND c.position > '' AND c.untilRevision = 2147483647
  AND c.status IN ['SUPPORTED', 'CANONICAL', 'DISPUTED']
WITH c, object LIMIT $most
MATCH (claim:Claim {space: $space, id: c.id})
USING INDEX SEEK claim:Claim(space, id)
RETURN c.id AS id,
  CASE WHEN object.value IS :: INTEGER | FLOAT AND c.negated IS NULL THEN toFloat(object.value) END AS number,
  [(claim)-[r:CONFLICTS_WITH]-(rival) WHERE r.untilRevision = 2147483647 | rival.id] AS rivals,
  COLLECT {
    MATCH (claim)<-[:EVIDENCE_FOR {untilRevision: 2147483647}]-(s)-[:STATED_BY]->(source)
    WHERE s.ending IS NULL OR c.shape IS NOT NULL
    WITH source.id AS id, s.epistemicType AS type, max(coalesce(s.confidence, 1)) AS confidence
    RETURN {source: id, type: type, confidence: confidence}
  } AS evidence
