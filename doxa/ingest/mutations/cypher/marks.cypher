// Those of these marks that a remark has, also one that was rejected or reverted, but no proposal that has lapsed.
UNWIND $marks AS mark
MATCH (o:Remark {space: $space, mark: mark})
USING INDEX SEEK o:Remark(space, mark)
WHERE NOT
// include queries/lapsed
RETURN DISTINCT mark
