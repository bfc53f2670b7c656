// The matching versions `c` at one entity, `here`, and if $other names one, between it and that.
WITH [name IN [$entity, $other] |
// include entity_id
] AS ids, $hop AS hop
WITH ids[0] AS here, ids[1] AS other, $revision AS revision,
// include with_times
AS hop
// include hop
FILTER (other IS NULL OR other = CASE WHEN along THEN c.object ELSE c.subject END) AND $after < c.position < $before
