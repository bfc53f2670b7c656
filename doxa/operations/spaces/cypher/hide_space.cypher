// Takes a space from readers and writers. The transaction holds its lock.
MATCH (s:Space {name: $space})
SET s.hidden = coalesce(s.hidden, 'dropped'), s.claimedBy = $token
