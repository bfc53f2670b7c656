// The sources of `claim`: how each is rated, how it knows and how sure it is, and how often it said so.
// Endings count only where $claims says so.
COLLECT {
  MATCH (claim)<-[e:EVIDENCE_FOR]-(s)-[:STATED_BY]->(source)
  WHERE e.revision <= revision < e.untilRevision AND (s.ending IS NULL OR $claims[index][2])
  WITH source, s.epistemicType AS type, max(coalesce(s.confidence, 1)) AS confidence, count(*) AS statements
  WITH source, collect([type, confidence]) AS ways, sum(statements) AS statements
  RETURN [source.id, source.name, ways, statements,
    // include trust
  ]
}
