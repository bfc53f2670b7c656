// For each observation: its handle, source and revision, its text if that is short, how many statements were found
// in it, and whether it supports or rebuts anything.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})-[:STATED_BY]->(source)
USING INDEX SEEK o:Observation(space, id)
RETURN id, elementId(o), source.id, CASE WHEN size(o.text) <= 200 THEN o.text END, COUNT { (o)<-[:FOUND_IN]-() },
  EXISTS { (o)-[:SUPPORTS|REBUTS {untilRevision: 2147483647}]->() }
