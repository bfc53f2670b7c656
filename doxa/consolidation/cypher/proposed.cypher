// Those of these marks that a remark has, and whether that was accepted, rejected or reverted since.
UNWIND $marks AS mark
MATCH (o:Remark {space: $space, mark: mark})
USING INDEX SEEK o:Remark(space, mark)
WHERE NOT
// include queries/lapsed
RETURN mark,
// include queries/withdrawn
AS decided
