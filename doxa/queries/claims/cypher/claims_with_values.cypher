// Some of the claims that match a filter and have one of these values, or an entity for an object.
// include start_{start}
FILTER c.object IS NOT NULL OR endNode(c).value IN $values
WITH c LIMIT $limit
RETURN
// include version
AS version
