// Who speaks in the first turns of a session.
MATCH (o:Observation)
USING INDEX SEEK o:Observation(space, session, position)
WHERE o.space = $space AND o.session = $session AND o.position > ''
WITH o ORDER BY o.space, o.session, o.position LIMIT 1000
RETURN collect(DISTINCT o.speakerKey) AS speakers
