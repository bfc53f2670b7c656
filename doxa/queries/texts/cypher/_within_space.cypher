// All of a space's observations, in order.
MATCH (o:Observation)
USING INDEX SEEK o:Observation(space, position)
WHERE
// include observed_after
WITH o ORDER BY o.space, o.position
