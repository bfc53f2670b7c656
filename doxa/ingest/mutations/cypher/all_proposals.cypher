// The arguments of every proposal of this operation, whether or not it still waits.
MATCH (o:Proposal {space: $space})
USING INDEX SEEK o:Proposal(space)
WHERE o.operation = $operation
RETURN o.arguments AS arguments
