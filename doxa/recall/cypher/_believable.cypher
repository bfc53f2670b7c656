// Keeps the observation `t` if it stands, is not in quarantine and has a source that is trusted.
// It sets `cold`, and `move` to what last changed its tier.
FILTER t.revision <= $revision
LET move =
// include queries/last_move
LET cold = coalesce(move.tier, '') = 'COLD'
LET o = t
FILTER NOT
// include queries/withdrawn
AND NOT
// include queries/hostile
AND NOT EXISTS {
  MATCH (o)-[:STATED_BY]->()<-[:RATES]-(rating)
  WHERE rating.revision <= $revision < rating.untilRevision AND (rating.untrusted OR rating.assigned = 0)
}
