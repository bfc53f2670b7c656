// Whether the version `c` is in the snapshot at `revision`, and passes the filters of `hop`.
revision < c.untilRevision AND c.revision <= revision AND c.space = $space
AND CASE c.shape
  WHEN 'TIMELESS' THEN hop.timeless
  WHEN 'ENDING' THEN hop.endings[0] < c.validUntil <= hop.endings[1]
  ELSE any(box IN hop.boxes WHERE box[2] <= c.validUntil <= box[3] AND box[0] <= c.validFrom <= box[1])
END
AND c.status IN hop.statuses AND (c.negated IS NOT NULL) = hop.negated
AND (hop.context IS NULL OR c.contextKey IN hop.context)
