// The ids of a session's observations, withdrawn or not.
MATCH (o:Observation)
USING INDEX SEEK o:Observation(space, session, position)
WHERE o.space = $space AND o.session = $session AND o.position > ''
RETURN o.id AS id LIMIT $most
