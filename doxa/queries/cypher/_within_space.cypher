// All of a space's observations.
USING INDEX o:Observation(space, position)
WHERE
