// For each claim, a row for each of its sources: when it said so, the dates that it gave, and the tags that it used.
// A statement that gives only an end counts too, since it says that the claim held until then.
// include queries/each_claim
MATCH (claim)<-[e:EVIDENCE_FOR]-(s)-[:STATED_BY]->(source)
WHERE e.revision <= revision < e.untilRevision
RETURN index, source.name AS source, toString(min(s.observedAt)) AS first, toString(max(s.observedAt)) AS last,
  toString(min(s.validFrom)) AS start, count(s.validUntil) + count(s.absentFrom) > 0 AS givesEnd,
  max(s.lastListed) AS lastListed,
  count(CASE WHEN s.row IS NOT NULL AND s.absentFrom IS NULL THEN 1 END) > 0 AS stillListed,
  collect(DISTINCT coalesce([(s)-[:FOUND_IN]->(o) | o.tags][0], [])) AS tags
