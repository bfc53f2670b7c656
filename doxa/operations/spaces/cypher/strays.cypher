// The nodes that a restore had loaded, but not yet tied to others, when it was cut short. It has to scan for them.
MATCH (n:Passage|Key|Value) WHERE n.space = $space
RETURN elementId(n) AS handle
