// One session's observations.
USING INDEX o:Observation(space, session, position)
WHERE o.session = $session AND
