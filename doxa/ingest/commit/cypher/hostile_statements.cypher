// Those of these statements that are flagged as hostile for their own words.
UNWIND $ids AS id
MATCH (s:Statement {space: $space, id: id})<-[:FLAGS]-(flag)
USING INDEX SEEK s:Statement(space, id)
WHERE flag.hostile AND NOT EXISTS { (flag)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }
RETURN id
