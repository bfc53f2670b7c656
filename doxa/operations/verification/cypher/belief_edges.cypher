// Every support and rebuttal edge of a space, standing or not.
MATCH (claim:Claim)<-[e:SUPPORTS|REBUTS]-(by)
USING INDEX SEEK claim:Claim(space, id)
WHERE claim.space = $space AND claim.id IS NOT NULL
RETURN type(e) = 'REBUTS' AS rebuts, by.id AS by, claim.id AS claim, properties(e) AS properties
