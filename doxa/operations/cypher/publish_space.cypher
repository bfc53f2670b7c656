// Shows a restored space to readers and writers.
MATCH (s:Space {name: $space}) WHERE s.claimedBy = $token
SET s = $properties
RETURN s.name
