// How a claim or observation has been used, and what it was most often recalled with.
WITH $id AS id
LET u = head(COLLECT { MATCH (found:Usage {space: $space, of: id}) RETURN found })
RETURN coalesce(u.count, 0) AS recallCount,
  COLLECT { MATCH (u)-[link:RECALLED_WITH]-(other) RETURN other.of ORDER BY link.count DESC, other.of LIMIT 20 }
    AS recalledWith,
// include queries/feedback
AS feedback
