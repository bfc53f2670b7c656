// Stores a key, new or changed.
MERGE (k:ApiKey {id: $key.id})
SET k = $key
