// The matching versions `c` of one predicate.
WITH null AS here, $hop AS hop, $revision AS revision
MATCH ()-[c:CLAIM]->()
USING INDEX c:CLAIM(space, predicateKey, position)
WHERE c.predicateKey = $predicate AND $after < c.position < $before AND
// include visible
