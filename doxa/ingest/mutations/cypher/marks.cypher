// Those of these marks that a remark has, also one that was rejected or reverted.
UNWIND $marks AS mark
MATCH (o:Remark {space: $space, mark: mark})
USING INDEX SEEK o:Remark(space, mark)
RETURN DISTINCT mark
