// The claims at an entity, by predicate and side: the size of each group, and those of it that matter most.
UNWIND $hops AS hop
WITH hop, $entity AS name
WITH $revision AS revision,
// include entity_id
AS here,
// include with_times
AS hop
// include hop
LET outgoing = along OR c.predicate IN $twoSided
FILTER outgoing IN $outgoing
WITH here, c, outgoing, along OR c.predicate IN $symmetric AS forwards
ORDER BY CASE c.status WHEN 'DISPUTED' THEN 0 WHEN 'DEPRECATED' THEN 2 ELSE 1 END, c.validUntil DESC, c.position DESC
WITH here, c.predicate AS property, outgoing, forwards, count(*) AS total, collect(c)[..$each] AS page
WITH * ORDER BY outgoing DESC, property, forwards DESC SKIP $skip LIMIT $limit
RETURN here, property, outgoing, forwards, total, [c IN page |
// include version
] AS versions
