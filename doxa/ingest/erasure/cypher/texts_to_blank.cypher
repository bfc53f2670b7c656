// These observations and comments, each with its handle, what its passages are made from, and the handles of its keys.
UNWIND $ids AS id
CALL (id) {
  MATCH (n:Observation {space: $space, id: id}) USING INDEX SEEK n:Observation(space, id) RETURN n
  UNION ALL
  MATCH (n:Remark {space: $space, id: id}) USING INDEX SEEK n:Remark(space, id) RETURN n
}
RETURN id, elementId(n) AS handle,
  n {.text, .metadata, .paths, .outcome, keys: [(n)<-[:KEY_OF]-(key) | elementId(key)]} AS fields
