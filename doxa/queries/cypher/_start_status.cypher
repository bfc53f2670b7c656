// The matching versions `c` of one status that has an index.
WITH $hop AS hop
WITH null AS here, $revision AS revision,
// include with_times
AS hop
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, listed, position)
WHERE c.listed = hop.statuses[0] AND $after < c.position < $before
  AND ($predicate IS NULL OR c.predicateKey = $predicate) AND
// include visible
