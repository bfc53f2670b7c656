// Locks a hidden space. No row comes back if another drop has taken it over.
MATCH (s:Space {name: $space})
// include store/lock(s)
WITH s FILTER s.claimedBy = $token
RETURN s.name AS name
