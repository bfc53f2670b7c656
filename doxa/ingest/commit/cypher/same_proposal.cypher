// The proposal that already waits with this operation and these arguments.
MATCH (o:Proposal {space: $space})
USING INDEX SEEK o:Proposal(space)
WHERE o.operation = $operation AND o.arguments = $arguments
  AND NOT EXISTS { (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }
RETURN o.id AS id
