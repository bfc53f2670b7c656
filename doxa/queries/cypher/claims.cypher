// One page of the claims that match a filter.
// include start_{start}
// include order_{order}
RETURN
// include version
AS version, here
