// The same as order_oldest, in the terms of the index by status.
ORDER BY c.space, c.listed, c.position
