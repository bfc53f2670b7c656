// For each line and instant, the first live claims whose extent reaches that instant or beyond.
// `filings` is the most lines that a claim of that property is filed under.
UNWIND range(0, size($lines) - 1) AS index
WITH index, $lines[index][0] AS key, $lines[index][1] AS first, $lines[index][2] AS filings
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
RETURN [index, claim.extentStart,
// include claim
]
