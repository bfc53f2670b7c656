// No model is to read an observation that waits and has one of these words, since that would bring back what is erased.
CALL () {
  MATCH (p:Passage) USING INDEX SEEK p:Passage(space, unread) WHERE p.space = $space AND p.unread > '' RETURN p
  UNION
  MATCH (p:Passage) USING INDEX SEEK p:Passage(space, forChat) WHERE p.space = $space AND p.forChat > '' RETURN p
}
MATCH (p)-[:INDEXES]->(o)
WITH p, lower(o.text) AS text
FILTER any(phrase IN $phrases WHERE text CONTAINS phrase)
REMOVE p.unread, p.forChat
