// One session's observations, in order.
MATCH (o:Observation)
USING INDEX SEEK o:Observation(space, session, position)
WHERE o.session = $session AND
// include observed_after
WITH o ORDER BY o.space, o.session, o.position
