// Sets `backwards` to the side from which the version `c` is read, as claims.Search does.
LET backwards = CASE
  WHEN $backwards IS NOT NULL THEN $backwards
  WHEN here IS NOT NULL THEN c.subject <> coalesce(c.object, '') AND (c.subject = here) = $fromObject
  ELSE c.backwards IS NOT NULL AND ($symmetric IS NULL OR c.predicate IN $symmetric)
END
