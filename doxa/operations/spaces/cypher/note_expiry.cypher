// A backup that is under way learns from this that nodes have been deleted, and their handles may be used again.
MATCH (s:Space {name: $space})
SET s.expiries = coalesce(s.expiries, 0) + 1
