// Each passage `p` whose observation waits for the models, but for those in the spaces that are `resting`.
MATCH (p:Passage)
USING INDEX SEEK p:Passage(space, unread)
WHERE p.space > '' AND p.unread > '' AND NOT p.space IN $resting
