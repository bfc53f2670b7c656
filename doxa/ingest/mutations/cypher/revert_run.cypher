// Marks the run that made the commit $revision as rolled back, or with $reappliedIn, as applied again by that commit.
MATCH (r:Run)
USING INDEX SEEK r:Run(space, id)
WHERE r.space = $space AND r.id >= 'run_' AND r.id < 'run_~' AND r.revision = $revision
// include store/lock(r)
WITH r
LET endedAs = coalesce(r.endedAs, nullIf(r.state, 'ROLLED_BACK'), 'DONE')
SET r.endedAs = endedAs,
  r.state = CASE WHEN $reappliedIn IS NULL THEN 'ROLLED_BACK' ELSE endedAs END,
  r.reappliedIn = coalesce($reappliedIn, r.reappliedIn)
