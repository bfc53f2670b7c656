// Creates nodes, and gives their handles in order. The labels have been checked against Doxa's own.
UNWIND $rows AS row
WITH row.labels AS labels, row.properties AS given, row.vectors AS vectors
CREATE (n:$(labels))
SET n =
// include from_text
SET n.space = $space
CALL (n, vectors) {
  UNWIND vectors AS vector
  CALL db.create.setNodeVectorProperty(n, vector.property, vector.values)
}
RETURN collect(elementId(n)) AS handles
