// One page of observations, in the order in which they happened.
// include within_{within}
LIMIT $limit
RETURN
// include observation
AS observation
