// The visible versions `c` at the entity `here` that `hop` follows.
// include seek
FILTER
// include visible
