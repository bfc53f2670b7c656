// For each timeline and instant, the first live claims whose extent reaches that instant or beyond.
// `filings` is the most timelines that a claim of that property is filed under.
UNWIND range(0, size($timelines) - 1) AS index
WITH index, $timelines[index].key AS key, $timelines[index].first AS first, $timelines[index].filings AS filings
CALL (key, first, filings) {
  CALL (key, first, filings) {
    MATCH (claim:Claim) USING INDEX SEEK claim:Claim(line1, extentEnd)
    WHERE claim.line1 = key AND claim.extentEnd >= first RETURN claim
    UNION ALL
    FILTER filings > 1
    MATCH (claim:Claim) USING INDEX SEEK claim:Claim(line2, extentEnd)
    WHERE claim.line2 = key AND claim.extentEnd >= first RETURN claim
    UNION ALL
    FILTER filings > 2
    MATCH (claim:Claim) USING INDEX SEEK claim:Claim(line3, extentEnd)
    WHERE claim.line3 = key AND claim.extentEnd >= first RETURN claim
  }
  RETURN claim ORDER BY claim.extentStart LIMIT $limit
}
RETURN {timeline: index, start: claim.extentStart, claim:
// include claim
} AS found
