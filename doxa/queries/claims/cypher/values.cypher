// The different values of the claims that match a filter.
// include start_{start}
FILTER c.object IS NULL
WITH DISTINCT endNode(c).value AS value
WITH value LIMIT $limit
RETURN collect(value) AS values
