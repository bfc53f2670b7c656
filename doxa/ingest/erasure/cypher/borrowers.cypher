// The statements that took a name from one of the observations or claims that have these loan keys.
UNWIND $hashes AS hash
MATCH (k:Key {hash: hash})-[:KEY_OF]->(s:Statement)
USING INDEX SEEK k:Key(hash)
WHERE k.space = $space
RETURN DISTINCT s.id AS id
