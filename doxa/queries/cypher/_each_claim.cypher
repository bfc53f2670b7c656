// For each of $claims, its index, its node, and the revision to read it at.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index][0] AS wanted, $claims[index][1] AS revision
MATCH (claim:Claim {space: $space, id: wanted})
USING INDEX SEEK claim:Claim(space, id)
