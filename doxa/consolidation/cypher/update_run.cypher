// Sets properties of a run and of its space, if this lease still holds it. A heartbeat sets none, and renews the lease.
// To give $progress, the transaction must hold the space's lock already.
MATCH (r:Run {space: $space, id: $id})
USING INDEX SEEK r:Run(space, id)
// include store/lock(r)
WITH r
FILTER r.lease = $lease
SET r.leaseUntil = timestamp() + $millis, r += $run
CALL () {
  FILTER $progress <> {}
  MATCH (space:Space {name: $space})
  SET space += $progress
}
RETURN r.id AS id
