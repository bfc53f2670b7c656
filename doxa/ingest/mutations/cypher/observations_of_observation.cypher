// Whether the observation exists, and its id and handle unless it is withdrawn already.
MATCH (o:Observation {space: $space, id: $wanted})
USING INDEX SEEK o:Observation(space, id)
RETURN count(o) > 0 AS known,
  collect(CASE WHEN NOT EXISTS { (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }
    THEN o {.id, handle: elementId(o)} END) AS observations
