// The live statements of the source with this folded name.
MATCH (source:Source {space: $space, key: wanted})<-[:STATED_BY]-(s)
USING INDEX SEEK source:Source(space, key)
WHERE EXISTS { (s)-[:EVIDENCE_FOR {untilRevision: 2147483647}]->() }
