// The claims and observations `t` that a search finds, the best first. A search of passages also gives the passage `p`.
// Each branch begins by unwinding a parameter of its own, so only the one that has been given does any work.
// Neo4j reads only as far as the rows are used.
CALL (here, hop, revision, vector) {
  CALL (vector) {
    UNWIND $keywords AS query
    CALL db.index.fulltext.queryNodes('passage_words', query) YIELD node AS p
    RETURN p
    UNION ALL
    // By comparing every vector of the space.
    UNWIND $embeddedBy AS model
    MATCH (p:Passage {model: model, space: $space}) USING INDEX SEEK p:Passage(model, space)
    WHERE p.scope IN $scopes
    RETURN p ORDER BY CASE WHEN $inAnyOrder IS NULL THEN vector.similarity.cosine(p[$property], vector) END DESC, p.words
    UNION ALL
    // What the vector index has given. The words confirm that a handle has not gone to another node since.
    UNWIND $nearest AS near
    MATCH (p) WHERE elementId(p) = near[0] AND p.words = near[1]
    RETURN p
  }
  MATCH (p)-[:INDEXES]->(t)
  RETURN t, p
  UNION ALL
  CALL (here, hop, revision) {
    // The claims at the entity `here`.
    FILTER here IS NOT NULL
    // include queries/hop
    WITH c.id AS claim
    MATCH (t:Claim {space: $space, id: claim}) USING INDEX SEEK t:Claim(space, id)
    RETURN t
    UNION ALL
    UNWIND $ids AS wanted
    CALL (wanted) {
      MATCH (t:Claim {space: $space, id: wanted}) USING INDEX SEEK t:Claim(space, id) RETURN t
      UNION ALL
      MATCH (t:Observation {space: $space, id: wanted}) USING INDEX SEEK t:Observation(space, id) RETURN t
    }
    RETURN t
    UNION ALL
    // The latest observations between two positions.
    UNWIND $between AS edges
    CALL (edges) {
      MATCH (t:Observation) USING INDEX SEEK t:Observation(space, position)
      WHERE t.space = $space AND edges[0] <= t.position < edges[1]
      RETURN t ORDER BY t.space DESC, t.position DESC
    }
    RETURN t
    UNION ALL
    UNWIND $speakers AS speaker
    MATCH (t:Observation {space: $space, speakerKey: speaker}) USING INDEX SEEK t:Observation(space, speakerKey)
    RETURN t ORDER BY t.position DESC
    UNION ALL
    // The latest observations that are filed under some paths, and the claims found in them.
    UNWIND $pathWords AS query
    CALL db.index.fulltext.queryNodes('passage_paths', query) YIELD node
    MATCH (node)-[:INDEXES]->(touching {space: $space})
    WITH DISTINCT touching ORDER BY touching.position DESC
    UNWIND [touching] + [(touching)<-[:FOUND_IN]-()-[:EVIDENCE_FOR]->(claim) | claim] AS t
    RETURN t
  }
  RETURN t, null AS p
}
