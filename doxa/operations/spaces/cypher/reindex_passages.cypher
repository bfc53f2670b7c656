// Under the space's lock, gives passages new terms and corrects its count. The old words confirm that a handle is
// still theirs, and that no other server has done this meanwhile.
MATCH (s:Space {name: $space})
// include store/lock(s)
WITH s FILTER s.hidden IS NULL
UNWIND $rows AS row
MATCH (p) WHERE elementId(p) = row.handle AND 'Passage' IN labels(p) AND p.space = $space AND p.words = row.old
SET p.words = row.new
WITH s, sum(size([term IN split(row.new, ' ') WHERE term <> '']) - size([term IN split(row.old, ' ') WHERE term <> '']))
  AS added
SET s.terms = s.terms + added
