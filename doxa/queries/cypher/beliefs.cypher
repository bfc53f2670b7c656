// The stored belief of each claim that has one.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index][0] AS id, $claims[index][1] AS revision
LET belief =
// include belief
FILTER belief IS NOT NULL
RETURN index, [belief.base, belief.merit, belief.strength, belief.support, belief.rebuttal, belief.rivalry, belief.cyclic]
