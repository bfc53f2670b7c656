// The nodes at which these edges start.
UNWIND $handles AS wanted
MATCH (n)-[e]->() WHERE elementId(e) = wanted AND n.space = $space
RETURN DISTINCT elementId(n) AS handle
