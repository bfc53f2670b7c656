// Of support and rebuttal edges.
CALL () {
  MATCH ()-[e:SUPPORTS]->() USING INDEX SEEK e:SUPPORTS(space, id) WHERE e.space = $space AND e.id > $after RETURN e
  UNION ALL
  MATCH ()-[e:REBUTS]->() USING INDEX SEEK e:REBUTS(space, id) WHERE e.space = $space AND e.id > $after RETURN e
}
FILTER e.reason IS NOT NULL
WITH DISTINCT e.id AS key, e.reason AS reason
RETURN key, key AS id, {reason: reason} AS texts ORDER BY key
