// Some passage that has one of these models, and words: its scope, its first word and its vector.
UNWIND $models AS model
MATCH (p:Passage)
USING INDEX SEEK p:Passage(model, space)
WHERE p.model = model AND p.space > '' AND p.words <> ''
RETURN p.scope AS scope, split(p.words, ' ')[0] AS word, p[$property] AS vector LIMIT 1
