// Sets properties of a run and of its space, if this lease still holds it. A heartbeat sets none, and renews the lease.
MATCH (r:Run {space: $space, id: $id})
USING INDEX SEEK r:Run(space, id)
SET r.attempts = r.attempts
WITH r
FILTER $lease IS NULL OR r.lease = $lease
SET r.leaseUntil = timestamp() + $millis, r += $run
CALL () {
  FILTER $progress <> {}
  MATCH (space:Space {name: $space})
  SET space += $progress
}
RETURN r.id
