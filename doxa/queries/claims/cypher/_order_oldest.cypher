// By start, earliest first.
ORDER BY c.space, c.position
