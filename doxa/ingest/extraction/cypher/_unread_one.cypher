// Each passage `p` of this space whose observation waits for the models.
MATCH (p:Passage)
USING INDEX SEEK p:Passage(space, unread)
WHERE p.space = $space AND p.unread > ''
