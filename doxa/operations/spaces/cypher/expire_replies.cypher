// Deletes up to $most replies that are past their retention, and gives how many it dealt with.
// One from before store format 5 has no time, so its retention starts now.
MATCH (r:Reply {space: $space})
USING INDEX SEEK r:Reply(space)
WHERE r.storedAt IS NULL OR r.storedAt < $repliesSince
WITH r LIMIT $most
CALL (r) {
  WHEN r.storedAt IS NULL THEN SET r.storedAt = $now
  ELSE DELETE r
}
RETURN count(*) AS count
