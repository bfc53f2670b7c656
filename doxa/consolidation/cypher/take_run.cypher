// Takes the lease on the space's first open run, if nobody holds it. Leases go by Neo4j's clock, which all workers share.
MATCH (r:Run {openIn: $space})
USING INDEX SEEK r:Run(openIn)
WITH r ORDER BY r.state DESC, r.id LIMIT 1
// include store/lock(r)
WITH r
FILTER r.openIn IS NOT NULL AND coalesce(r.leaseUntil, 0) <= timestamp()
  AND EXISTS { MATCH (space:Space {name: $space}) WHERE space.hidden IS NULL }
SET r.state = 'RUNNING', r.lease = $lease, r.leaseUntil = timestamp() + $millis, r.attempts = r.attempts + 1,
  r.startedAt = $now
RETURN
// include run
