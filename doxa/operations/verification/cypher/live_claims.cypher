// The versions that stood at a revision and are not retracted: each with its rivals, whether it has had a belief, and
// whether the properties by which reads find it agree with the rest.
MATCH (subject:Entity)-[c:CLAIM]->(object)
USING INDEX SEEK subject:Entity(space, id)
WHERE subject.space = $space AND subject.id IS NOT NULL AND c.revision <= $revision < c.untilRevision
  AND c.status <> 'DEPRECATED'
LET claim = head(COLLECT { MATCH (n:Claim {space: $space, id: c.id}) USING INDEX SEEK n:Claim(space, id) RETURN n })
RETURN
// include queries/version
AS version, c.id AS id,
  [(claim)-[e:CONFLICTS_WITH]-(rival) WHERE e.revision <= $revision < e.untilRevision | rival.id] AS rivals,
  claim.belief IS NOT NULL AS weighed, EXISTS { (claim)<-[:JOINED]-() } AS inherits,
  c.space = $space AND c.subject = subject.id AND coalesce(c.object, '') = coalesce(object.id, '') AS endsAgree,
  c.predicateKey AS predicateKey, c.contextKey AS contextKey, c.position AS position
