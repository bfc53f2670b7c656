// The memories that may have faded by $now.
MATCH (due:Due)
USING INDEX SEEK due:Due(space, at)
WHERE due.space = $space AND due.at <= $now
WITH due LIMIT $first
MATCH (due)-[:ABOUT]->(memory)
RETURN memory.id
