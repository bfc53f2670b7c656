// The latest observations that are filed under these paths, and the claims found in them, that pass the filters.
// include start
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('passage_paths', query) YIELD node
MATCH (node)-[:INDEXES]->(touching {space: $space})
WITH DISTINCT touching, hop, revision, vector ORDER BY touching.position DESC
UNWIND [touching] + [(touching)<-[:FOUND_IN]-()-[:EVIDENCE_FOR]->(claim) | claim] AS t
// include filters
WITH t, memory, vector LIMIT $limit
WITH memory,
// include first_passages
AS passages
RETURN collect({memory: memory, passages: passages}) AS candidates
