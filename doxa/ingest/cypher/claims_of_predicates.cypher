// The ids of the live claims of these predicates.
UNWIND $keys AS key
MATCH ()-[c:CLAIM]->()
USING INDEX c:CLAIM(space, predicateKey, position)
WHERE c.space = $space AND c.predicateKey = key AND c.position > '' AND c.believed
RETURN c.id LIMIT $most
