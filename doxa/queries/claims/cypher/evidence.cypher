// A page of each claim's statements, oldest first.
// include each_evidenced_claim
CALL (claim, revision) {
  MATCH (s)-[e:EVIDENCE_FOR]->(claim)
  WHERE e.revision <= revision < e.untilRevision
  RETURN s, e.hold AS hold ORDER BY coalesce(s.amends, s.id), s.id SKIP $skip LIMIT $first
}
LET o = head([(s)-[:FOUND_IN]->(found) | found]), flagged = s, said = s
RETURN index, [s.id, head([(s)-[:STATED_BY]->(source) | source.name]), s.epistemicType, s.confidence, s.predicate,
  toString(s.validFrom), toString(s.validUntil), toString(s.observedAt), s.ending, s.key, s.revision, o.id,
  CASE WHEN s.span IS NOT NULL THEN substring(o.text, s.span[0], s.span[1] - s.span[0]) END, s.span,
  hold, s.amends,
  // include flags
  ,
  // include agent
  , s.extractor, s.copiedFrom]
LIMIT $most
