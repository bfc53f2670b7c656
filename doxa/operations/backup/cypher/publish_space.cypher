// Shows a restored space to readers and writers. No row comes back if a drop has taken it over.
MATCH (s:Space {name: $space})
// include store/lock(s)
WITH s FILTER s.claimedBy = $token
SET s = $properties, s.incarnation = randomUUID()
RETURN s.name AS name
