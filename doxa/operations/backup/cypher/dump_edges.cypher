// The edges from the space's nodes of one kind.
// include all_{way}
MATCH (n)-[e]->(other)
WITH elementId(n) AS start, elementId(other) AS end, e AS n
RETURN type(n) AS type, start, end,
// include as_text
AS properties
