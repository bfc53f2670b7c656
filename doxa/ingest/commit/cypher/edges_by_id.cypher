// The latest edge with each id, standing or not, with its properties and the handles of its ends.
UNWIND $ids AS id
CALL (id) {
  CALL (id) {
    MATCH ()-[e:SUPPORTS {space: $space, id: id}]->() USING INDEX SEEK e:SUPPORTS(space, id) RETURN e
    UNION ALL
    MATCH ()-[e:REBUTS {space: $space, id: id}]->() USING INDEX SEEK e:REBUTS(space, id) RETURN e
  }
  RETURN e ORDER BY e.revision DESC LIMIT 1
}
RETURN
// include edge
AS edge, properties(e) AS properties, elementId(startNode(e)) AS byHandle, elementId(endNode(e)) AS claimHandle
