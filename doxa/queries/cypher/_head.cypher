// The commit `c` as a head. No row comes back if its space is hidden.
MATCH (s:Space {name: $space}) WHERE s.hidden IS NULL
RETURN c {.revision, recordedAt: toString(c.recordedAt), .ontology, .naming, incarnation: s.incarnation} AS head
