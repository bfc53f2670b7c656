// The same as `for_chat_all`, in one space.
MATCH (p:Passage)
USING INDEX SEEK p:Passage(space, forChat)
WHERE p.space = $space AND p.forChat > $after
