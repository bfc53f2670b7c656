// Creates edges between nodes of the space.
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row.start AND a.space = $space
MATCH (b) WHERE elementId(b) = row.end
WITH a, b, row.type AS type, row.properties AS given
CREATE (a)-[e:$(type)]->(b)
SET e =
// include from_text
RETURN count(e) AS count
