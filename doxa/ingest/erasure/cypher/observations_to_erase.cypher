// For each observation: its handle and source, its text if that is short, how many statements were found
// in it, and whether it supports or rebuts anything.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})-[:STATED_BY]->(source)
USING INDEX SEEK o:Observation(space, id)
RETURN id, elementId(o) AS handle, source.id AS source, CASE WHEN size(o.text) <= 200 THEN o.text ELSE '' END AS text,
  COUNT { (o)<-[:FOUND_IN]-() } AS statements,
  EXISTS { (o)-[:SUPPORTS|REBUTS {untilRevision: 2147483647}]->() } AS hasEdges
