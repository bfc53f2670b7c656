// Deletes these nodes with their edges, and gives their seals.
UNWIND $handles AS handle
MATCH (n) WHERE elementId(n) = handle AND n.space = $space
WITH n, n.seal AS seal
DETACH DELETE n
RETURN collect(seal) AS seals
