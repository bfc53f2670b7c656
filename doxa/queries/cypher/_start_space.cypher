// The matching versions `c` of the whole space.
WITH null AS here, $hop AS hop, $revision AS revision
MATCH ()-[c:CLAIM]->()
USING INDEX c:CLAIM(space, position)
WHERE $after < c.position < $before AND
// include visible
