// Creates nodes, then edges between nodes that are given by their place in one list, then sets properties.
// Labels and types come from Doxa's code, never from callers. No row comes back if a stored node is missing,
// or is of another space.
CALL () {
  UNWIND $stored AS handle
  MATCH (n) WHERE elementId(n) = handle AND coalesce(n.space, n.name) = $space
  RETURN collect(n) AS stored
}
FILTER size(stored) = size($stored)
CALL () {
  UNWIND $edgeUpdates AS row
  MATCH ()-[r]->() WHERE elementId(r) = row[0]
  SET r += row[1]
}
CALL () {
  UNWIND $created AS row
  WITH row[0] AS labels, row[1] AS given, row[2] AS timed
  CREATE (n:$(labels))
  SET n +=
  // include properties
  RETURN collect(n) AS created
}
LET nodes = created + stored
CALL (nodes) {
  UNWIND $edges AS row
  WITH nodes[row[0]] AS a, nodes[row[2]] AS b, row[1] AS type, row[3] AS given, row[4] AS timed
  CREATE (a)-[r:$(type)]->(b)
  SET r +=
  // include properties
}
CALL (nodes) {
  UNWIND $bareEdges AS row
  WITH nodes[row[0]] AS a, nodes[row[2]] AS b, row[1] AS type
  CREATE (a)-[:$(type)]->(b)
}
CALL (nodes) {
  UNWIND $openedEdges AS row
  WITH nodes[row[0]] AS a, nodes[row[2]] AS b, row[1] AS type
  CREATE (a)-[:$(type) {revision: $revision, untilRevision: 2147483647}]->(b)
}
CALL (nodes) {
  UNWIND $nodeUpdates AS row
  WITH nodes[row[0]] AS n, row
  SET n += row[1]
}
RETURN CASE WHEN $withHandles THEN [n IN created | elementId(n)] END AS handles
