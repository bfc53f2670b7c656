// Claims by id, live or not.
UNWIND $ids AS id
MATCH (claim:Claim {space: $space, id: id})
USING INDEX SEEK claim:Claim(space, id)
RETURN
// include claim
AS claim
