// Creates nodes, and gives their handles in order. The labels have been checked against Doxa's own.
UNWIND $rows AS row
WITH row[0] AS labels, row[1] AS given, row[2] AS vectors
CREATE (n:$(labels))
SET n =
// include from_text
SET n.space = $space
CALL (n, vectors) {
  UNWIND vectors AS vector
  CALL db.create.setNodeVectorProperty(n, vector[0], vector[1])
}
RETURN collect(elementId(n))
