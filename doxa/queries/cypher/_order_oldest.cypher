// By start, earliest first.
WITH c, here ORDER BY c.position LIMIT $limit
