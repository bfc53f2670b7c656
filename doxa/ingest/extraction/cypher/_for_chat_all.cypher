// Each passage `p` whose observation waits for the language model, at a place in the queue that comes after `after`.
MATCH (p:Passage)
USING INDEX SEEK p:Passage(space, forChat)
WHERE p.space > '' AND p.forChat > $after
