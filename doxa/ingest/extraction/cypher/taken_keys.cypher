// Which of these keys the space has seen.
UNWIND $hashes AS hash
MATCH (k:Key {hash: hash})
USING INDEX SEEK k:Key(hash)
WHERE k.space = $space AND k.freedIn IS NULL
RETURN DISTINCT hash
