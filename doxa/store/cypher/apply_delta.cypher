// Creates nodes, then edges between nodes that are given by their place in one list, then sets properties.
// Labels and types come from Doxa's code, never from callers. No row comes back if a stored node is missing.
CALL () {
  UNWIND $stored AS handle
  MATCH (n) WHERE elementId(n) = handle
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
  CREATE (n:$(row[0]))
  SET n = row[1]
  FOREACH (time IN row[2] | SET n[time[0]] = datetime(time[1]))
  RETURN collect(n) AS created
}
LET nodes = created + stored
CALL (nodes) {
  UNWIND $edges AS row
  WITH nodes[row[0]] AS a, nodes[row[2]] AS b, row
  CREATE (a)-[r:$(row[1])]->(b)
  SET r = row[3]
  FOREACH (time IN row[4] | SET r[time[0]] = datetime(time[1]))
}
CALL (nodes) {
  UNWIND $nodeUpdates AS row
  WITH nodes[row[0]] AS n, row
  SET n += row[1]
}
RETURN CASE WHEN NOT $last THEN [n IN created | elementId(n)] END
