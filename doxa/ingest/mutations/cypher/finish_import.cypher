// Ends an import that is being reverted, so that importing its file again starts a new one.
MATCH (i:Import {space: $space})
USING INDEX SEEK i:Import(space)
WHERE i.id = $id AND i.finishedIn = 2147483647
SET i.finishedIn = $revision
