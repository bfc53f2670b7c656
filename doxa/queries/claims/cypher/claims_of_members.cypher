// The first of the claims that match a filter and whose ends are of the classes asked for.
// include start_{start}
// include reading
FILTER
// include of_members
WITH c, here ORDER BY c.position LIMIT $limit
RETURN
// include version
AS version, here
