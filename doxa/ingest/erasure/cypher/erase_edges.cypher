// Deletes these edges, and the value that one leads to.
UNWIND $handles AS handle
MATCH (start)-[e]->(end) WHERE elementId(e) = handle AND start.space = $space
DELETE e
WITH end FILTER end:Value
DELETE end
