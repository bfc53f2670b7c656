// By start, latest first.
ORDER BY c.space DESC, c.position DESC
