// Deletes a space's own node, once nothing is left in it.
MATCH (s:Space {name: $space}) WHERE s.claimedBy = $token
DELETE s
