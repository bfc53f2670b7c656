// The positions of the claims of one entity, predicate and context, in order; for each such line.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index] AS line, $claims[index].hop AS hop
WITH index, line, line.entity AS here, line.revision AS revision,
// include with_times
AS hop
// include hop
FILTER coalesce(c.contextKey, '') = coalesce(line.context, '')
WITH index, c.position AS position LIMIT $most
RETURN index, position ORDER BY position
