// Takes the name of a space for a restore, hidden. No row comes back if it is taken.
MERGE (s:Space {name: $space})
ON CREATE SET s.hidden = 'restored', s.revision = 0, s.claimedBy = $token
WITH s FILTER s.claimedBy = $token
RETURN s.name AS name
