// Whether the source exists, and the ids and handles of its observations that are not withdrawn.
MATCH (source:Source {space: $space, key: $wanted})
USING INDEX SEEK source:Source(space, key)
WITH COLLECT {
  MATCH (source)<-[:STATED_BY]-(o)
  WHERE 'Observation' IN labels(o) AND NOT EXISTS { (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }
  RETURN o {.id, handle: elementId(o)}
} AS observations
RETURN count(*) > 0 AS known, coalesce(head(collect(observations)), []) AS observations
