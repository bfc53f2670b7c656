// The sources of `claim`: how each is rated, how it knows and how sure it is, and how often it said so.
// A statement that gives only an end counts only where the claim's entry in $claims has `withEndings`.
COLLECT {
  MATCH (claim)<-[e:EVIDENCE_FOR]-(s)-[:STATED_BY]->(source)
  WHERE e.revision <= revision < e.untilRevision AND (s.ending IS NULL OR $claims[index].withEndings)
  WITH source, s.epistemicType AS type, max(coalesce(s.confidence, 1)) AS confidence, count(*) AS statements
  WITH source, collect({type: type, confidence: confidence}) AS ways, sum(statements) AS statements
  RETURN source {.id, .name, ways: ways, statements: statements, trust:
    // include trust
  }
}
