// The same as order_newest, in the terms of the index by predicate.
ORDER BY c.space DESC, c.predicateKey DESC, c.position DESC
