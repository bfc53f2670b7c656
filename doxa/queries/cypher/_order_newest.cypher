// By start, latest first.
WITH c, here ORDER BY c.position DESC LIMIT $limit
