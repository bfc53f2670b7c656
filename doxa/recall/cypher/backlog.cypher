// How many passages have one of these models: none yet, or one that is no longer used.
UNWIND $models AS model
MATCH (p:Passage)
USING INDEX SEEK p:Passage(model, space)
WHERE p.model = model AND p.space > ''
RETURN count(p) AS passages
