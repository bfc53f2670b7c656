// One page of the claims that match a filter.
// include if_latest
CALL () {
  // include start_{start}
  RETURN c, here
  // include order_{order}
  LIMIT $limit
}
RETURN
// include version
AS version, here
