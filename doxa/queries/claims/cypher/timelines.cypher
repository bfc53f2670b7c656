// The start, end and id of the claims of one entity, predicate and context; for each such timeline.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index] AS wanted, $claims[index].hop AS hop
WITH index, wanted, wanted.entity AS here, wanted.revision AS revision,
// include with_times
AS hop
// include hop
FILTER coalesce(c.contextKey, '') = coalesce(wanted.context, '')
RETURN index AS claimIndex, c {
  .id, validFrom: CASE WHEN c.shape IS NULL THEN toString(c.validFrom) END, validUntil: toString(c.validUntil)
} AS item
LIMIT $most
