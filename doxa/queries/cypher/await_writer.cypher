// Waits for any write under way, by taking the lock on the space's head for a moment.
MATCH (s:Space {name: $space})
SET s.revision = s.revision
