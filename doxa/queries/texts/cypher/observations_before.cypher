// The observations of a session that come just before a position, the nearest first.
MATCH (o:Observation)
USING INDEX SEEK o:Observation(space, session, position)
WHERE o.session = $session AND o.position < $before AND
// include observed_after
WITH o ORDER BY o.space DESC, o.session DESC, o.position DESC
LIMIT $limit
RETURN
// include observation
AS observation
