// As start_predicate, where the name of the head or the tail must have a $part, unless it has been renamed.
// That rules most versions out, and at half the cost of seeing whether they are visible.
WITH $hop AS hop
WITH null AS here, $revision AS revision,
// include with_times
AS hop
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, predicateKey, position)
WHERE c.space = $space AND c.predicateKey = $predicate AND $after < c.position < $before
WITH c, here, revision, hop, CASE WHEN $partOfHead THEN startNode(c) ELSE endNode(c) END AS named
FILTER CASE WHEN toUpper(named.name) CONTAINS $part OR named.formerNames IS NOT NULL THEN
// include visible
END
