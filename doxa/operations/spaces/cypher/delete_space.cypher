// Deletes a space's own node, once nothing is left in it. The transaction holds its lock.
MATCH (s:Space {name: $space})
DELETE s
