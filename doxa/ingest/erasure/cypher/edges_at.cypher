// Every copy of each edge that has ever touched one of these nodes, the latest first: its handle and seal, and whether it
// touches one.
UNWIND keys($handles) AS handle
MATCH (n)-[touching:SUPPORTS|REBUTS]-() WHERE elementId(n) = handle AND n.space = $space
WITH DISTINCT touching.id AS id
RETURN id, COLLECT {
  CALL (id) {
    MATCH ()-[e:SUPPORTS {space: $space, id: id}]->() USING INDEX SEEK e:SUPPORTS(space, id) RETURN e
    UNION ALL
    MATCH ()-[e:REBUTS {space: $space, id: id}]->() USING INDEX SEEK e:REBUTS(space, id) RETURN e
  }
  RETURN e {.seal, handle: elementId(e),
    touches: any(end IN [startNode(e), endNode(e)] WHERE $handles[elementId(end)] IS NOT NULL)}
  ORDER BY e.revision DESC
} AS copies
