// The same as order_oldest, in the terms of the index by predicate.
ORDER BY c.space, c.predicateKey, c.position
