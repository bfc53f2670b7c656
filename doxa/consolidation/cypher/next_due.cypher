// The first time after $now at which a memory may have faded.
MATCH (due:Due)
USING INDEX SEEK due:Due(space, dueAt)
WHERE due.space = $space AND due.dueAt > $now
RETURN due.dueAt AS at ORDER BY due.space, due.dueAt LIMIT 1
