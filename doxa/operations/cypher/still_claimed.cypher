// Locks a hidden space. No row comes back if another drop has taken it over.
MATCH (s:Space {name: $space})
SET s.revision = s.revision
WITH s FILTER s.claimedBy = $token
RETURN s.name
