// How often keys have changed, and all of them unless that is still $known.
MATCH (d:Doxa {name: 'store'})
LET version = coalesce(d.keyChanges, 0)
RETURN version, CASE WHEN version <> $known THEN COLLECT {
  MATCH (k:ApiKey) USING INDEX SEEK k:ApiKey(id) WHERE k.id > '' RETURN properties(k) ORDER BY k.id
} END AS keys
