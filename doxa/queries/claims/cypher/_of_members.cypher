// Whether each end of the version `c`, read `backwards` or not, is among $members at some time while it holds.
($members IS NULL OR all(side IN [0, 1] WHERE $members[side] IS NULL OR any(
  period IN coalesce($members[side][CASE WHEN backwards = (side = 1) THEN c.subject ELSE coalesce(c.object, '') END], [])
  WHERE datetime(period[0]) < c.validUntil AND (c.shape IS NOT NULL OR c.validFrom < datetime(period[1]))
)))
