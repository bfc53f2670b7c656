// Waits for any write under way, by taking the lock on the space for a moment.
MATCH (s:Space {name: $space})
// include store/lock(s)
