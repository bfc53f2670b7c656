// Gives passages their vectors, in place of any of another size. The words confirm that a handle is still theirs.
UNWIND $rows AS row
MATCH (p) WHERE elementId(p) = row.handle AND 'Passage' IN labels(p) AND p.words = row.words
SET p.model = $model
FOREACH (old IN $stale | REMOVE p[old])
WITH p, row
CALL db.create.setNodeVectorProperty(p, $property, row.vector)
