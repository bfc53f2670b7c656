// Creates edges between nodes of the space.
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row[1] AND a.space = $space
MATCH (b) WHERE elementId(b) = row[2]
WITH a, b, row[0] AS type, row[3] AS given
CREATE (a)-[e:$(type)]->(b)
SET e =
// include from_text
RETURN count(e)
