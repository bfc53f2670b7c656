// A page of the sessions that have an observation, the latest first. A session is closed while a
// closing is newer than all its observations.
MATCH (o:Observation)
USING INDEX SEEK o:Observation(space, session, position)
WHERE o.space = $space AND o.position > '' AND
// include session_{which}
AND o.revision <= $revision
LET standing = CASE WHEN NOT
// include withdrawn
THEN o END
LET closed = [(o)<-[:ABOUT]-(closing:Closing) WHERE closing.revision <= $revision
  AND NOT EXISTS { (closing)-[w:WITHDRAWN_IN]->() WHERE w.revision <= $revision < w.untilRevision } | closing.revision]
WITH o.session AS name, count(standing) AS count, min(standing.observedAt) AS first, max(standing.observedAt) AS last,
  max(reduce(latest = 0, each IN closed | CASE WHEN each > latest THEN each ELSE latest END)) > max(standing.revision)
  AS closed, max(standing.id) AS newest
FILTER count > 0
RETURN name, count, toString(first) AS startedAt, toString(last) AS lastObservedAt, closed, newest
ORDER BY last DESC, name SKIP $skip LIMIT $first
