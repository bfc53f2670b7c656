// What the commitments to these nodes cover.
UNWIND $handles AS handle
MATCH (n) WHERE elementId(n) = handle AND n.space = $space
RETURN handle,
// include sealed
AS item
