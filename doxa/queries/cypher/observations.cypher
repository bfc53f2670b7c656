// One page of observations, in the order in which they happened.
MATCH (o:Observation)
// include within_{within}
o.space = $space AND o.position > $after AND o.revision <= $revision AND NOT
// include withdrawn
WITH o ORDER BY o.position LIMIT $limit
RETURN
// include observation
