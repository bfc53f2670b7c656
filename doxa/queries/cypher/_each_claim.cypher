// For each of $claims, its index, its node, and the revision to read it at.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index].id AS wanted, $claims[index].revision AS revision
MATCH (claim:Claim {space: $space, id: wanted})
USING INDEX SEEK claim:Claim(space, id)
