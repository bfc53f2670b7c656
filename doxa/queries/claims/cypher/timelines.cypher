// The start, end and id of the claims of one entity, predicate and context; for each such line.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index] AS line, $claims[index].hop AS hop
WITH index, line, line.entity AS here, line.revision AS revision,
// include with_times
AS hop
// include hop
FILTER coalesce(c.contextKey, '') = coalesce(line.context, '')
RETURN index, [CASE WHEN c.shape IS NULL THEN toString(c.validFrom) END, toString(c.validUntil), c.id]
LIMIT $most
