// The same as order_newest, in the terms of the index by status.
ORDER BY c.space DESC, c.listed DESC, c.position DESC
