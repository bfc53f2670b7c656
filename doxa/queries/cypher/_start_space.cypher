// The matching versions `c` of the whole space.
WITH $hop AS hop
WITH null AS here, $revision AS revision,
// include with_times
AS hop
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, position)
WHERE $after < c.position < $before AND
// include visible
