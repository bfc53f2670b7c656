// Deletes these nodes of the space.
UNWIND $handles AS handle
MATCH (n) WHERE elementId(n) = handle AND n.space = $space
DETACH DELETE n
