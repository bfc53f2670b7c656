// The space's nodes `n` that have one of these handles, and none of the labels $leftOut.
UNWIND $handles AS wanted
MATCH (n) WHERE elementId(n) = wanted AND n.space = $space AND none(label IN labels(n) WHERE label IN $leftOut)
