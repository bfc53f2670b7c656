// Passages to embed, with their texts. One that a restore has loaded, but not yet linked, has no text so far.
UNWIND $models AS model
MATCH (p:Passage)
USING INDEX SEEK p:Passage(model, space)
WHERE p.model = model AND NOT elementId(p) IN $skip AND EXISTS { (p)-[:INDEXES]->() } AND
// include in_{spaces}
WITH p LIMIT $limit
RETURN elementId(p) AS handle, p.words AS words,
  coalesce(p.text, head([(p)-[:INDEXES]->(o) | substring(o.text, p.start, p.end - p.start)])) AS text
