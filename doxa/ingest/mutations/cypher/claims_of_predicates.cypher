// The ids of the claims of these predicates, and whether each is live or retracted.
UNWIND $keys AS key
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, predicateKey, position)
WHERE c.space = $space AND c.predicateKey = key AND c.position > '' AND c.untilRevision = 2147483647
RETURN c.id AS id, c.status <> 'DEPRECATED' AS live LIMIT $most
