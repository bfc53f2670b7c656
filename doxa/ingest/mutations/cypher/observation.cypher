// An observation's handle and source, and whether it is withdrawn.
MATCH (o:Observation {space: $space, id: $id})-[:STATED_BY]->(source)
USING INDEX SEEK o:Observation(space, id)
RETURN elementId(o) AS handle, source.id AS source,
  EXISTS { (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() } AS withdrawn
