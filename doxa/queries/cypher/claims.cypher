// One page of the claims that match a filter.
// include if_latest
// include start_{start}
// include order_{order}
RETURN
// include version
AS version, here
