// Puts passages back among those that wait for a vector. The words confirm that a handle is still theirs.
UNWIND $rows AS row
MATCH (p) WHERE elementId(p) = row.handle AND 'Passage' IN labels(p) AND p.words = row.words
SET p.model = ''
