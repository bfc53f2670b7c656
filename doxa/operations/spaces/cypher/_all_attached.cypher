// The space's nodes `n` of a label that has no such index, by the nodes that they hang on.
MATCH (anchor:<anchor>)-[:<edge>]-(n)
USING INDEX SEEK anchor:<anchor>(space, id)
WHERE anchor.space = $space AND anchor.id IS NOT NULL AND '<label>' IN labels(n)
