// How many claims match a filter.
// include start_{start}
RETURN count(c) AS total
