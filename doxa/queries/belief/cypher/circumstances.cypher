// How each claim was said, going by its latest statements: the sources, the tags of their observations, whether
// any gave a start, and the last revision.
// include each_claim
CALL (claim, revision) {
  MATCH (claim)<-[e:EVIDENCE_FOR]-(s)
  WHERE e.revision <= revision < e.untilRevision
  RETURN s ORDER BY s.ending IS NULL DESC, s.id DESC LIMIT 100
}
MATCH (s)-[:STATED_BY]->(source)
WITH index, collect(CASE WHEN s.ending IS NULL THEN source.name END) AS sources,
  collect([(s)-[:FOUND_IN]->(o) | o.tags][0]) AS tags, count(s.validFrom) > 0 AS dated, max(s.revision) AS last
RETURN index AS claimIndex, {sources: sources, tags: tags, dated: dated, revision: last} AS item
