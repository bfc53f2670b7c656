// Adds an entry to the audit log.
MERGE (a:Audit {id: $entry.id})
ON CREATE SET a = $entry
