// The memories that may have faded by $now.
MATCH (due:Due)
USING INDEX SEEK due:Due(space, dueAt)
WHERE due.space = $space AND due.dueAt <= $now
WITH due LIMIT $first
MATCH (due)-[:ABOUT]->(memory)
RETURN memory.id AS id
