// The matching versions `c` of one predicate.
WITH $hop AS hop
WITH null AS here, $revision AS revision,
// include with_times
AS hop
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, predicateKey, position)
WHERE c.predicateKey = $predicate AND $after < c.position < $before AND
// include visible
